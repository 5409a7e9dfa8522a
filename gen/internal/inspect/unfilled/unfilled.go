// Package unfilled finds the variables that a table's program may fail to fill.
//
//	var cubes [100]int
//
//	func fill() { ... cubes[i] = i * i * i ... }
//	func main() { fill() }
//
// The program that reads cubes for a table never calls fill, so it would freeze zeros. Only running
// it tells whether anything else filled the array. This package lists what is worth a look then: each
// array, slice or map that the table's code uses, and that other code in the module may write to.
package unfilled

import (
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/reach"
	"example.com/answertable/gen/internal/inspect/usercode"
)

// A Variable is a package-level list, or a field of a variable that is one.
type Variable struct {
	usercode.Name
	Fields []string
	Writer string // the other code, as in "m.fill (m.go:5)"
}

func (v Variable) String() string {
	return strings.Join(append([]string{v.Name.String()}, v.Fields...), ".")
}

// A Finder looks for them in one module.
type Finder struct {
	index *usercode.Index
	types *usercode.Types

	files map[*gotool.Module][]string
}

// NewFinder returns one that has read nothing yet.
func NewFinder(index *usercode.Index, types *usercode.Types) *Finder {
	return &Finder{
		index: index,
		types: types,
		files: map[*gotool.Module][]string{},
	}
}

// Find returns those that some of a table's code uses. linked has the packages of the program that runs it.
func (f *Finder) Find(code []*usercode.Mentions, reached *reach.Reach, linked map[*gotool.Package]bool) []Variable {
	used := f.usedBy(code)
	isOther := func(d *usercode.Declaration) bool { return !used.declarations[d] && (!d.IsInit() || !linked[d.In]) }
	var found []Variable
	for _, d := range slices.SortedFunc(maps.Keys(used.declarations), usercode.Compare) {
		if d.Kind != token.VAR || !linked[d.In] {
			continue
		}
		isOnlyOwn := !slices.ContainsFunc(f.namersIn(d.In, d.Name), isOther)
		if isOnlyOwn && !mayBeFilledElsewhere(d) { // which saves reading its type
			continue
		}
		variable := f.types.Inside(d, reached.Declarations).Defs[d.At]
		if variable == nil {
			continue
		}
		for _, fields := range f.listsIn(variable.Type(), used.selected, nil) {
			writers := f.writersOf(d, variable.Type(), fields)
			if i := slices.IndexFunc(writers, isOther); i >= 0 {
				found = append(found, Variable{Name: d.Name, Fields: fields, Writer: f.index.Describe(writers[i])})
			}
		}
	}
	return found
}

// A use is the declarations that some code may come to when it runs. That is less than its reach,
// which has every method of a type, the one that fills it too.
type use struct {
	declarations map[*usercode.Declaration]bool
	selected     map[string]bool // fields and methods
}

// implicitMethods are those that the standard library calls, where the user's code does not name them.
var implicitMethods = []string{"String", "Error", "Len", "Less", "Swap", "Push", "Pop", "Read", "Write"}

func (f *Finder) usedBy(code []*usercode.Mentions) use {
	u := use{declarations: map[*usercode.Declaration]bool{}, selected: map[string]bool{}}
	uncalled := map[string][]*usercode.Declaration{} // the methods of its types, by name
	waiting := slices.Clone(code)
	add := func(declarations ...*usercode.Declaration) {
		for _, d := range declarations {
			if !u.declarations[d] && !d.IsLeftOut {
				u.declarations[d] = true
				waiting = append(waiting, f.index.MentionsOf(d))
			}
		}
	}
	for ; len(waiting) > 0; waiting = waiting[1:] {
		for name := range waiting[0].Selected {
			u.selected[name] = true
			add(uncalled[name]...)
			delete(uncalled, name)
		}
		for _, name := range waiting[0].Names {
			if !name.In.IsLocal() {
				continue
			}
			d := f.index.InSolversBuild(name)
			if d == nil || u.declarations[d] {
				continue
			}
			add(d)
			for _, method := range f.index.MethodsOf(name) {
				if own := method.At.Name; u.selected[own] || slices.Contains(implicitMethods, own) {
					add(method)
				} else {
					uncalled[own] = append(uncalled[own], method)
				}
			}
		}
	}
	return u
}

// listsIn returns the fields that lead to each array, slice or map in a type, of those that are
// selected. It keeps out of other modules' structs, and out of the enclosing ones.
func (f *Finder) listsIn(t types.Type, selected map[string]bool, enclosing []*types.Struct) (paths [][]string) {
	const deepest = 4 // since structs that point to each other have paths beyond number
	switch t := indirect(t).Underlying().(type) {
	case *types.Array, *types.Slice, *types.Map:
		return [][]string{nil}
	case *types.Struct:
		if len(enclosing) == deepest || slices.Contains(enclosing, t) {
			return nil
		}
		for field := range t.Fields() {
			owner := f.index.Graph[field.Pkg().Path()]
			if owner == nil || !owner.IsLocal() || !selected[field.Name()] && !field.Embedded() {
				continue
			}
			for _, inner := range f.listsIn(field.Type(), selected, append(enclosing, t)) {
				paths = append(paths, append([]string{field.Name()}, inner...))
			}
		}
	}
	return paths
}

func indirect(t types.Type) types.Type {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}
