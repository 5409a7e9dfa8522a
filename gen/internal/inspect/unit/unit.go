// Package unit cuts the user's code into units, each of which runs as a whole or not at all, and tells what
// each one uses. Take this code:
//
//	func init() {
//		verbose = os.Getenv("DEBUG") != ""
//		fill()
//		commands["reset"] = func() { clear(squares[:]) }
//	}
//
// Each of the three statements is a unit that runs at start-up. The function literal is a fourth, which is
// stored for later.
package unit

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/usercode"
)

// A Kind tells when a unit runs.
type Kind int

// The kinds.
const (
	Named   Kind = iota // a function when it is called, or a constant or a type
	StartUp             // a variable's initialiser, or a statement of an init function
	Stored              // a function value that other code keeps
)

// A Unit is one piece of the user's code.
type Unit struct {
	Kind  Kind
	Decl  *usercode.Declaration // that it is, or is a part of
	Nodes []ast.Node

	// Needs has the statements that a statement of an init function depends on.
	Needs []*Unit
	// Stores has the function values that it keeps, or lets other code keep.
	Stores []*Unit
	// Arity is that of a Stored function.
	Arity Arity

	Uses []Use
	// These leave out what can only print or stop the run.
	Methods       []string // that it selects from interfaces, or from values of an unknown type
	Fields        []string
	Calls         []Arity  // of the function values that it calls
	Word          ast.Node // the first uint or uintptr that is not the count of a shift, or nil
	RangesOverMap bool
}

// An Arity counts a function's parameters and results.
type Arity struct{ params, results int }

// A Use is one of a package-level name, or of a method.
type Use struct {
	usercode.Name
	At ast.Node
	// IsIdle is for a use that cannot change an answer: in code that can only print or stop the run, or as a
	// flag for package os.
	IsIdle bool
	// IsWriteOnly is for a variable that is only assigned to, or a file that is only opened to be written.
	IsWriteOnly bool
}

// IsCalledByName reports whether the unit runs where its declaration's name is used. A variable of a function
// type is as good as a function.
func (s *Set) IsCalledByName(u *Unit) bool {
	if u.Kind != Stored {
		return u.Kind == Named
	}
	variable := s.Info(u.Decl).Defs[u.Decl.At]
	return u.Decl.Kind == token.VAR && variable != nil && signatureOf(variable.Type()) != nil
}

// A Set has the units of one module, which it cuts as they are asked for.
type Set struct {
	*usercode.Index
	types *usercode.Types

	cut  map[*usercode.Declaration][]*Unit
	idle map[*usercode.Declaration]bool
}

// NewSet returns one that has cut nothing yet.
func NewSet(index *usercode.Index, types *usercode.Types) *Set {
	return &Set{
		Index: index,
		types: types,
		cut:   map[*usercode.Declaration][]*Unit{},
		idle:  map[*usercode.Declaration]bool{},
	}
}

// Info returns the types inside a declaration.
func (s *Set) Info(d *usercode.Declaration) *types.Info { return s.types.Bodies(d.In, s.FilesOf(d.In)) }

// Of returns a declaration's units, apart from those that they store. Only an init function has several.
func (s *Set) Of(d *usercode.Declaration) []*Unit {
	if units, ok := s.cut[d]; ok {
		return units
	}
	units := []*Unit{{Kind: Named, Decl: d, Nodes: d.Syntax()}}
	switch {
	case d.IsInit():
		units = statementsOf(d, s.Info(d))
	case d.Kind == token.VAR:
		units[0].Kind = StartUp
	}
	for _, u := range units {
		s.read(u, s.MentionsOf(d))
	}
	s.cut[d] = units
	return units
}

// OfCall returns the unit of a call that a config spells out, as if it stood beside the function's declaration.
func (s *Set) OfCall(function *usercode.Declaration, call ast.Expr) *Unit {
	u := &Unit{Kind: Named, Decl: function, Nodes: []ast.Node{call}}
	s.read(u, s.MentionsIn(function.In, function.File, call))
	for i := range u.Uses {
		u.Uses[i].At = function.At // since the call is in no file
	}
	return u
}

// All returns a declaration's units, with those that they store. Each comes after the one around it.
func (s *Set) All(d *usercode.Declaration) []*Unit {
	all := slices.Clone(s.Of(d))
	for i := 0; i < len(all); i++ {
		all = append(all, all[i].Stores...)
	}
	return all
}

// Around returns the innermost unit of a declaration that has a node.
func (s *Set) Around(d *usercode.Declaration, node ast.Node) (innermost *Unit) {
	has := func(outer ast.Node) bool { return outer.Pos() <= node.Pos() && node.End() <= outer.End() }
	for _, u := range s.All(d) {
		if slices.ContainsFunc(u.Nodes, has) {
			innermost = u
		}
	}
	return innermost
}

// Callers lists the units of some packages that use a declaration, even only to print.
func (s *Set) Callers(d *usercode.Declaration, packages []*gotool.Package) []*Unit {
	var callers []*Unit
	for _, namer := range s.Namers(d, packages) {
		for _, u := range s.All(namer) {
			names := slices.ContainsFunc(u.Uses, func(use Use) bool { return use.Name == d.Name })
			if names || d.Receiver != "" && slices.Contains(u.Methods, d.At.Name) {
				callers = append(callers, u)
			}
		}
	}
	return callers
}

// Compare orders units as their declarations, and then by their places.
func Compare(a, b *Unit) int {
	if order := usercode.Compare(a.Decl, b.Decl); order != 0 || len(a.Nodes) == 0 || len(b.Nodes) == 0 {
		return order
	}
	return cmp.Compare(a.Nodes[0].Pos(), b.Nodes[0].Pos())
}
