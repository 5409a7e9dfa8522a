package solve

import (
	"fmt"
	"go/version"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/planning"
	"example.com/answertable/gen/internal/inspect/signature"
	"example.com/answertable/gen/internal/solve/driver"
)

// callFile makes a call that a config spells out. It is a file of its own, so that its imports can
// have the names that they have beside the function, and its language can be the module's.
const callFile = `//go:build %s

package %s

%s
func %s() []interface{} {
	%s%s
	return []interface{}{%s}
}
`

func callName(number int) string { return "Answertable_call" + strconv.Itoa(number) }

// call returns a driver.Call, as a package names it.
func (g *glue) call(from *gotool.Package, c *signature.Call) jen.Code {
	number := slices.IndexFunc(g.calls, func(other *signature.Call) bool { return other.ID() == c.ID() })
	if number < 0 {
		number = len(g.calls)
		g.calls = append(g.calls, c)
	}
	run := g.refer(from, signature.Func{Package: c.Package, Name: callName(number)})
	return jen.Qual(g.library, "Call").Values(jen.Dict{jen.Id("ID"): jen.Lit(c.ID()), jen.Id("Run"): run})
}

// source returns a pointer to a driver.Source, as a package names it.
func (g *glue) source(from *gotool.Package, t *planning.Plan) jen.Code {
	s := t.Source
	fields := jen.Dict{
		jen.Id("Root"):     g.refer(from, s.Func),
		jen.Id("IsCalled"): jen.Lit(s.IsCalled),
		jen.Id("Result"):   jen.Lit(s.Result),
		jen.Id("Fields"):   stringList(s.Fields),
	}
	if s.Call != nil {
		fields[jen.Id("Call")] = g.call(from, s.Call)
	}
	if t.Levels != nil {
		fields[jen.Id("Levels")] = g.levels(t)
	}
	return jen.Op("&").Qual(g.library, "Source").Values(fields)
}

// levels returns a slice of driver.Level.
func (g *glue) levels(t *planning.Plan) jen.Code {
	var levels []jen.Code
	for _, level := range t.Levels {
		fields := jen.Dict{jen.Id("IsSpread"): jen.Lit(level.IsSpread)}
		if kind := t.Inputs[level.Input].Type.Kind; kind.IsDiscrete() {
			fields[jen.Id("Index")] = jen.Id(kind.String()).Call(jen.Id(kind.Format(0)))
		}
		levels = append(levels, jen.Values(fields))
	}
	return jen.Index().Qual(g.library, "Level").Values(levels...)
}

func stringList(texts []string) jen.Code {
	var elements []jen.Code
	for _, text := range texts {
		elements = append(elements, jen.Lit(text))
	}
	return jen.Index().String().Values(elements...)
}

func (g *glue) addCallFiles(overlay gotool.Overlay) {
	for number, c := range g.calls {
		var imports, assignment string
		for _, path := range slices.Sorted(maps.Keys(c.Imports)) {
			imports += fmt.Sprintf("import %s %q\n", c.Imports[path], path)
		}
		var results, pointers []string
		for i := range c.Results.Len() {
			results = append(results, "result"+strconv.Itoa(i))
			pointers = append(pointers, "&"+results[i])
		}
		if results != nil {
			assignment = strings.Join(results, ", ") + " := "
		}
		path := filepath.Join(c.Package.Dir, fmt.Sprintf("%scall%d.go", driver.GeneratedPrefix, number))
		language := slices.MaxFunc([]string{c.Package.Module.Language(), "go1.21"}, version.Compare)
		overlay[path] = fmt.Appendf(nil, callFile,
			language, c.Package.Name, imports, callName(number), assignment, c.Text, strings.Join(pointers, ", "))
	}
}
