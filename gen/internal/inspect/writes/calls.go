package writes

import (
	"go/ast"
	"go/types"
	"regexp"
	"slices"

	"example.com/answertable/gen/internal/inspect/unit"
	"example.com/answertable/gen/internal/inspect/usercode"
)

// call notes what a call writes through its arguments.
func (t *tracer) call(call *ast.CallExpr) {
	callee := t.CalleeOf(call)
	switch {
	case callee.Package == unit.Builtin:
		if callee.IsWritingBuiltin() && len(call.Args) > 0 {
			t.write(t.behind(call.Args[0]), call)
		}
	case callee.IsForeign():
		for i, arg := range call.Args {
			if mayWrite(callee, i, arg) {
				t.write(t.behind(arg), call)
			}
		}
	case t.passesPlaces(call, callee):
		for _, d := range callee.Own {
			for _, w := range t.effectsOf(d).writes {
				if w.isOfParam() {
					t.write(narrowed(t.argument(call, callee, d, w.param), w.place), call)
				}
			}
		}
	}
}

// passesPlaces reports whether any argument leads to one, which most calls can be passed over for.
func (t *tracer) passesPlaces(call *ast.CallExpr, callee unit.Callee) bool {
	leads := func(arg ast.Expr) bool { return t.behind(arg) != nil }
	hasReceiver := callee.Receiver != nil && (leads(callee.Receiver) || t.placesOf(callee.Receiver) != nil)
	return callee.Own != nil && (hasReceiver || slices.ContainsFunc(call.Args, leads))
}

// argument returns what a parameter of function d leads to in a call.
func (t *tracer) argument(call *ast.CallExpr, callee unit.Callee, d *usercode.Declaration, param int) []place {
	function := d.Node.(*ast.FuncDecl)
	args := append([]ast.Expr{callee.Receiver}, call.Args...)
	if callee.Receiver != nil && t.Types.Types[callee.Receiver].IsType() { // as in (*T).Fill(&v)
		args = call.Args
	}
	if param >= len(args) || args[param] == nil {
		return nil
	}
	if param > 0 {
		return t.behind(args[param])
	}

	_, takesPointer := ast.Unparen(function.Recv.List[0].Type).(*ast.StarExpr)
	_, isPointer := t.TypeOf(args[0]).Underlying().(*types.Pointer)
	if takesPointer && !isPointer {
		return t.placesOf(args[0])
	}
	return t.behind(args[0])
}

// resultOf returns what result number i of a call may lead to.
func (t *tracer) resultOf(call *ast.CallExpr, i int) (places []place) {
	callee := t.CalleeOf(call)
	isAppend := callee.Package == unit.Builtin && callee.Name == "append"
	if (isAppend || t.Types.Types[call.Fun].IsType()) && len(call.Args) > 0 {
		if slice, ok := call.Args[0].(*ast.SliceExpr); ok && slice.Slice3 { // as in append(s[:0:0], s...)
			return nil
		}
		return t.behind(call.Args[0])
	}
	for _, d := range callee.Own {
		for _, r := range t.effectsOf(d).results {
			switch {
			case r.number != i:
			case r.isOfParam():
				places = appendNew(places, narrowed(t.argument(call, callee, d, r.param), r.place)...)
			default:
				places = appendNew(places, r.place)
			}
		}
	}
	return places
}

var (
	// fillsFirst matches the functions of other modules that write through their first argument.
	fillsFirst = regexp.MustCompile(`^(sort\.(Sort|Stable|Slice|SliceStable|Ints|Strings|Float64s)|` +
		`slices\.(Sort|SortFunc|SortStableFunc|Reverse)|maps\.(Copy|Insert|DeleteFunc))$`)
	// onlyReads matches those that take &v or v[:] and leave v alone.
	onlyReads = regexp.MustCompile(`^(bytes|strings|slices|sort|maps|log|unicode(/.*)?|hash/.*)\.|` +
		`\.(Write.*|Load.*|Uint\d+|Sum\d*|.*[Pp]rint.*|Errorf|.*Equal|Marshal.*|EncodeToString)$`)
)

// mayWrite reports whether another module's function may write through argument i.
func mayWrite(callee unit.Callee, i int, arg ast.Expr) bool {
	name := callee.Package + "." + callee.Name
	if fillsFirst.MatchString(name) {
		return i == 0
	}
	switch ast.Unparen(arg).(type) {
	case *ast.UnaryExpr, *ast.SliceExpr:
		return !onlyReads.MatchString(name) || callee.Name == "Read"
	}
	return false
}
