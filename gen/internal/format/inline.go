package format

import (
	"go/ast"
	"go/parser"
	"go/token"
	"iter"
	"math"
	"strings"

	"example.com/answertable/gen/internal/table"
)

// The gc compiler's budget for inlining, and its charge for a call that it leaves.
const inlineBudget, callCost = 80, 57

// fittedToInline returns the first layout whose hot accessor is small enough to
// inline, giving up steps of the encodings one by one. It returns the best forms
// if that cannot help, and gives up none under the goal of size.
func (c candidates) fittedToInline(d domain) (layout, error) {
	style := quick
	if len(c.options.API.Inputs) > 1 || c.keys != nil {
		style = compact
	}
	name, hot := c.hotAccessor()
	for choice := range c.eachChoice(hot) {
		for _, tried := range []loadStyle{style, tight} {
			p := c.build(choice, tried)
			w := newCodeWriter(c.options, writeHeader(c.options, nil, d, p), p)
			w.declareAPI(d, p)
			source, err := w.Render()
			if err != nil || inlineCost(source, name) <= inlineBudget {
				return p, err
			}
		}
	}
	return c.build(nil, style), nil
}

// hotAccessor names the accessor that reads one number, the lookup itself or At, and
// lists the parts that it reads. It lists none if there is no such accessor.
func (c candidates) hotAccessor() (name string, parts []*part) {
	answers := c.answers
	switch {
	case answers.words != nil:
		return c.options.API.Name, []*part{answers.words}
	case answers.elem == nil || answers.elem.words == nil:
		return "", nil
	case answers.length == nil:
		return c.options.API.NameOf(table.AtRole), []*part{answers.elem.words}
	}
	return c.options.API.NameOf(table.AtRole), []*part{answers.elem.words, answers.length, answers.start}
}

// eachChoice yields the number of a form for each of some parts, from their best on.
// Each time one part moves to its next form: whichever adds the fewest bytes.
func (c candidates) eachChoice(parts []*part) iter.Seq[map[*part]int] {
	return func(yield func(map[*part]int) bool) {
		choice := map[*part]int{}
		bytesLeft := c.bytesLeft
		for parts != nil && yield(choice) && c.goal != table.Smallest {
			var next *part
			fewest := math.MaxInt
			for _, part := range parts {
				forms := c.forms[part][choice[part]:]
				if len(forms) > 1 && forms[1].bytes-forms[0].bytes < fewest {
					next = part
					fewest = forms[1].bytes - forms[0].bytes
				}
			}
			if next == nil || fewest > bytesLeft {
				return
			}
			bytesLeft -= fewest
			choice[next]++
		}
	}
}

// inlineCost estimates what a function of a generated file costs the inliner. Asking
// the compiler would make the file depend on the toolchain. The estimate errs high,
// by a conversion or two that turn out to be free.
func inlineCost(source []byte, name string) int {
	file, _ := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution) // it has been formatted
	functions := estimator{}
	for _, decl := range file.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Recv == nil {
			functions[f.Name.Name] = f
		}
	}
	return functions.cost(functions[name].Body)
}

// An estimator counts nodes as the compiler does, roughly one for each name, literal,
// operator and statement.
type estimator map[string]*ast.FuncDecl

func (e estimator) cost(root ast.Node) (cost int) {
	ast.Inspect(root, func(node ast.Node) bool {
		switch node := node.(type) {
		case nil, *ast.BlockStmt, *ast.ParenExpr, *ast.ExprStmt:
		case *ast.AssignStmt:
			cost++
			if node.Tok == token.DEFINE {
				cost += 2 * len(node.Lhs)
			}
		case *ast.UnaryExpr: // a negative literal
			if _, isLiteral := node.X.(*ast.BasicLit); !isLiteral {
				cost++
			}
		case *ast.CallExpr:
			cost += e.callCost(node)
			for _, arg := range node.Args {
				cost += e.cost(arg)
			}
			return false
		default:
			cost++
		}
		return true
	})
	return cost
}

// callCost leaves out the arguments.
func (e estimator) callCost(call *ast.CallExpr) int {
	switch function := call.Fun.(type) {
	case *ast.Ident:
		switch callee := e[function.Name]; {
		case callee != nil:
			if body := e.cost(callee.Body); body <= inlineBudget {
				return 2 + body
			}
			return 2 + callCost
		case function.Name == "panic":
			return 2
		case function.Name == "uint" || function.Name == "bool": // of an int and a bool, which changes no bits
			return 0
		}
	case *ast.SelectorExpr:
		if _, isMethod := function.X.(*ast.SelectorExpr); isMethod { // of binary.LittleEndian, which is cheap
			return 2
		}
		if strings.HasSuffix(function.Sel.Name, "frombits") {
			return 7
		}
	}
	return 1
}
