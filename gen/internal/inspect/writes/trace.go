package writes

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"example.com/answertable/gen/internal/inspect/unit"
	"example.com/answertable/gen/internal/inspect/usercode"
)

// A tracer finds the effects of one declaration.
type tracer struct {
	unit.Syntax
	effectsOf func(*usercode.Declaration) *effects

	found   effects
	aliases map[types.Object][]place // of its locals and parameters
	hasMore bool                     // an alias has gained a place in this pass
	// fresh has the locals, or parts of them, that were given other memory, as in s = slices.Clone(s). That
	// holds to the end of the block, which is the value.
	fresh map[string]token.Pos
}

// trace goes through a declaration until its aliases are all known, since a loop may use one before it is bound.
func trace(syntax unit.Syntax, effectsOf func(*usercode.Declaration) *effects) *effects {
	t := &tracer{Syntax: syntax, effectsOf: effectsOf, aliases: map[types.Object][]place{}, hasMore: true}
	function, _ := syntax.Decl.Node.(*ast.FuncDecl)
	if function != nil {
		t.bindParams(function.Recv, 0)
		t.bindParams(function.Type.Params, 1)
	}
	for t.hasMore {
		t.hasMore = false
		t.found = effects{}
		t.fresh = map[string]token.Pos{}
		for _, node := range syntax.Decl.Syntax() {
			ast.Walk(scope{tracer: t, end: node.End(), function: function}, node)
		}
	}

	if spec, ok := syntax.Decl.Node.(*ast.ValueSpec); ok && syntax.Decl.Kind == token.VAR && spec.Values != nil {
		t.bindVariable(syntax.Decl.Name, t.valueAt(spec.Values, len(spec.Names), syntax.Decl.Place))
	}
	return &t.found
}

// bindParams numbers some parameters from first on.
func (t *tracer) bindParams(params *ast.FieldList, first int) {
	for i, name := range unit.NamesIn(params) {
		if object := t.Types.Defs[name]; object != nil && holdsPointers(object.Type()) {
			t.aliases[object] = []place{{param: first + i, isThrough: true}}
		}
	}
}

// A scope is the tracer inside one block.
type scope struct {
	*tracer
	end      token.Pos
	function *ast.FuncDecl // that a return statement leaves; nil in a function literal
}

// Visit implements [ast.Visitor].
func (s scope) Visit(node ast.Node) ast.Visitor {
	switch node := node.(type) {
	case *ast.BlockStmt, *ast.CaseClause, *ast.CommClause:
		s.end = node.End()
	case *ast.FuncLit:
		s.function = nil
	case *ast.AssignStmt:
		s.assignment(node)
		return nil
	case *ast.ValueSpec:
		for i, name := range node.Names {
			s.bind(name, s.valueAt(node.Values, len(node.Names), i))
		}
	case *ast.IncDecStmt:
		s.write(s.placesOf(node.X), node)
	case *ast.RangeStmt:
		s.loop(node)
	case *ast.ReturnStmt:
		s.returned(node)
	case *ast.CallExpr:
		s.call(node)
	}
	return s
}

func (s scope) assignment(statement *ast.AssignStmt) {
	for _, expr := range slices.Concat(statement.Lhs, statement.Rhs) {
		ast.Walk(s, expr)
	}
	for i, target := range statement.Lhs {
		written := s.placesOf(target)
		s.write(written, target)
		leadsTo := s.valueAt(statement.Rhs, len(statement.Lhs), i)
		s.bind(target, leadsTo)
		if leadsTo != nil {
			delete(s.fresh, types.ExprString(target))
		} else if written == nil && s.behind(target) != nil {
			s.fresh[types.ExprString(target)] = s.end
		}
	}
}

func (s scope) loop(loop *ast.RangeStmt) {
	for _, target := range []ast.Expr{loop.Key, loop.Value} {
		if target == nil {
			continue
		}
		s.write(s.placesOf(target), target)
		if holdsPointers(s.TypeOf(target)) {
			s.bind(target, s.behind(loop.X))
		}
	}
}

func (s scope) returned(statement *ast.ReturnStmt) {
	if s.function == nil {
		return
	}
	values := statement.Results
	if values == nil {
		for _, name := range unit.NamesIn(s.function.Type.Results) {
			values = append(values, name)
		}
	}
	count := s.function.Type.Results.NumFields()
	for number := range count {
		for _, p := range s.valueAt(values, count, number) {
			s.found.results = appendNew(s.found.results, result{place: p, number: number})
		}
	}
}

// valueAt returns what value number i of count leads to. One expression may give them all.
func (t *tracer) valueAt(values []ast.Expr, count, i int) []place {
	switch {
	case len(values) == count:
		return t.behind(values[i])
	case len(values) != 1:
		return nil
	}
	switch value := ast.Unparen(values[0]).(type) {
	case *ast.CallExpr:
		return t.resultOf(value, i)
	case *ast.IndexExpr: // as in row, ok := m[key]
		entries, isMap := t.TypeOf(value.X).Underlying().(*types.Map)
		if isMap && i == 0 && holdsPointers(entries.Elem()) {
			return t.behind(value.X)
		}
	}
	return nil
}

// bind makes a variable an alias of some places, if the target is a whole variable.
func (t *tracer) bind(target ast.Expr, places []place) {
	if len(places) == 0 {
		return
	}
	for _, d := range t.Declared(target, token.VAR) {
		t.bindVariable(d.Name, places)
	}
	ident, ok := target.(*ast.Ident)
	if !ok || t.Mentions.Uses[target] != nil || t.Types.ObjectOf(ident) == nil {
		return
	}
	local := t.Types.ObjectOf(ident)
	before := len(t.aliases[local])
	t.aliases[local] = appendNew(t.aliases[local], places...)
	t.hasMore = t.hasMore || len(t.aliases[local]) > before
}

func (t *tracer) bindVariable(alias usercode.Name, places []place) {
	for _, p := range places {
		if !p.isOfParam() && p.variable != alias {
			t.found.bindings = appendNew(t.found.bindings, binding{alias: alias, to: p})
		}
	}
}

// write notes a write at a node. For a parameter, one write to each of its places is enough.
func (t *tracer) write(places []place, at ast.Node) {
	for _, p := range places {
		if p.isOfParam() {
			t.found.writes = appendNew(t.found.writes, write{place: p})
		} else {
			t.found.writes = append(t.found.writes, write{place: p, at: at})
		}
	}
}

// appendNew appends those of some elements that a list lacks.
func appendNew[T comparable](list []T, elements ...T) []T {
	for _, element := range elements {
		if !slices.Contains(list, element) {
			list = append(list, element)
		}
	}
	return list
}
