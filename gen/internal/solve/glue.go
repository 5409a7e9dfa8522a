package solve

import (
	"bytes"
	"fmt"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/planning"
	"example.com/answertable/gen/internal/inspect/signature"
	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/table/naming"
)

// Names that join the user's own packages have this prefix.
const private = "_" + driver.GeneratedPrefix

// glue is the code that ties the user's packages to the driver: one more file in
// each package that needs it.
type glue struct {
	library  string // import path of the driver package
	files    map[string]*glueFile
	exported map[signature.Func]bool
	calls    []*signature.Call
	hooked   map[*gotool.Package]bool // those that need a hookFile
}

type glueFile struct {
	*jen.File
	imports map[string]bool
}

// The directories that a build adds to the user's module.
const (
	libraryDir = driver.GeneratedPrefix + "driver"
	mainDir    = driver.GeneratedPrefix + "main"
)

// addDriver overlays a program, and returns the directory of its main package.
func (r *Runner) addDriver(overlay gotool.Overlay, p *program) (dir string, err error) {
	module := p.tasks[0].Output.Module
	if err := addLibrary(overlay, filepath.Join(module.Dir, libraryDir)); err != nil {
		return "", err
	}
	host := signature.Host(linkedFuncs(p.tasks...))
	main := host // nothing can import the user's own package main, so the driver goes into it
	if host.Name != "main" {
		main = mainBeneath(host, module)
	} else if err := r.editGoFiles(overlay, host, hideMain); err != nil {
		return "", err
	}

	g := &glue{
		library:  module.Path + "/" + libraryDir,
		files:    map[string]*glueFile{},
		exported: map[signature.Func]bool{},
		hooked:   map[*gotool.Package]bool{},
	}
	for _, t := range r.tables {
		if p.importsDriver || t.Output.Name == "main" { // which starts last, whatever it imports
			g.addStub(t, p)
		} else {
			g.addHookedStub(t)
		}
	}
	g.addMain(main, p)
	for _, t := range p.tasks {
		g.link(main, t.imports())
	}
	for dir, file := range g.files {
		var content bytes.Buffer
		if err := file.Render(&content); err != nil {
			return "", err
		}
		overlay[filepath.Join(dir, driver.GeneratedPrefix+"glue.go")] = content.Bytes()
	}
	for output := range g.hooked {
		path := filepath.Join(output.Dir, driver.GeneratedPrefix+"hook.go")
		overlay[path] = fmt.Appendf(nil, hookFile, output.Name, private, driver.HookSymbol)
	}
	g.addCallFiles(overlay)
	return main.Dir, r.pinEmbeds(overlay)
}

// mainBeneath makes up a package main that may import whatever host may. If host is
// not the user's own, anywhere in the module will do.
func mainBeneath(host *gotool.Package, module *gotool.Module) *gotool.Package {
	importPath, dir := module.Path, module.Dir
	if host.IsLocal() {
		importPath, dir = host.ImportPath, host.Dir
	}
	return &gotool.Package{Name: "main", ImportPath: importPath + "/" + mainDir, Dir: filepath.Join(dir, mainDir)}
}

// addLibrary overlays package driver.
func addLibrary(overlay gotool.Overlay, dir string) error {
	names, err := fs.Glob(driver.Files, "*.go")
	if err != nil {
		return err
	}
	for _, name := range names {
		content, err := driver.Files.ReadFile(name)
		if err != nil {
			return err
		}
		overlay[filepath.Join(dir, name)] = content
	}
	return nil
}

func (g *glue) file(p *gotool.Package) *glueFile {
	if g.files[p.Dir] == nil {
		file := jen.NewFile(p.Name)
		file.HeaderComment("//go:build go1.21") // whatever the module's go line says
		file.ImportAlias(g.library, private+"driver")
		g.files[p.Dir] = &glueFile{file, map[string]bool{}}
	}
	return g.files[p.Dir]
}

// refer names f in a package, and exports it from its own if need be. A variable
// goes by its address, since an init may yet set it.
func (g *glue) refer(from *gotool.Package, f signature.Func) *jen.Statement {
	address := jen.Null()
	if f.IsVar {
		address = jen.Op("&")
	}
	if f.Package == from {
		return address.Id(f.Name)
	}
	if file := g.file(from); !file.imports[f.Package.ImportPath] {
		file.imports[f.Package.ImportPath] = true
		file.ImportAlias(f.Package.ImportPath, private+"package"+strconv.Itoa(len(file.imports)))
	}
	if token.IsExported(f.Name) {
		return address.Qual(f.Package.ImportPath, f.Name)
	}
	name := "Answertable_" + f.Name
	if !g.exported[f] {
		g.exported[f] = true
		g.file(f.Package).Var().Id(name).Op("=").Add(address).Id(f.Name)
	}
	return jen.Qual(f.Package.ImportPath, name)
}

// link makes sure that main imports some packages, if only for their init functions.
func (g *glue) link(main *gotool.Package, paths []string) {
	file := g.file(main)
	for _, path := range paths {
		if path != main.ImportPath && !file.imports[path] {
			file.Anon(path)
		}
	}
}

// addStub declares what a table's stub calls:
//
//	func _T_stub() driver.Code { return driver.Code{ID: "m.T"} }
//
// Where it names the solver too, Go initialises the solver's variables before any
// that look the table up.
func (g *glue) addStub(t *planning.Plan, p *program) {
	fields := g.describe(t, p)
	if p.early && slices.Contains(p.onDemand, t) {
		if t.Solver != nil && signature.CanImport(t.Output, t.Solver.Package) == nil {
			fields[jen.Id("Solver")] = g.refer(t.Output, *t.Solver)
		}
		if t.Source != nil && signature.CanImport(t.Output, t.Source.Package) == nil {
			fields[jen.Id("Source")] = g.source(t.Output, t)
		}
	}
	g.file(t.Output).Func().Id(naming.Stub(t.Name)).Params().Qual(g.library, "Code").Block(
		jen.Return(jen.Qual(g.library, "Code").Values(fields)))
}

// hookFile declares a type with the methods that a stub calls, all of which end the process.
const hookFile = `//go:build go1.21

package %[1]s

import _ "unsafe"

//go:linkname %[2]slookedUp %[3]s
func %[2]slookedUp(id string)

type %[2]sunsolved string

func (t %[2]sunsolved) Answer(int, interface{}) { t.Count() }
func (t %[2]sunsolved) Key(int, ...interface{}) { t.Count() }
func (t %[2]sunsolved) Find(...interface{}) int { return t.Count() }

func (t %[2]sunsolved) Count() int {
	%[2]slookedUp(string(t))
	return 0
}
`

// addHookedStub is addStub with no import of the driver, which would make the package start later than it
// does in the user's own program.
func (g *glue) addHookedStub(t *planning.Plan) {
	g.hooked[t.Output] = true
	const unsolved = private + "unsolved"
	g.file(t.Output).Func().Id(naming.Stub(t.Name)).Params().Id(unsolved).Block(jen.Return(jen.Lit(t.ID())))
}

// describe returns the fields of a driver.Code that name no user code.
func (g *glue) describe(t *planning.Plan, p *program) jen.Dict {
	dimensions := 0
	if t.Origin.IsList() {
		dimensions = len(t.Inputs)
	}
	if t.IsSplit() {
		dimensions = 1
	}
	fields := jen.Dict{
		jen.Id("HasHoles"):      jen.Lit(t.HasHoles),
		jen.Id("Dimensions"):    jen.Lit(dimensions),
		jen.Id("IsSplit"):       jen.Lit(t.IsSplit()),
		jen.Id("TakesWholeKey"): jen.Lit(t.TakesWholeKey),
		jen.Id("ID"):            jen.Lit(t.ID()),
		jen.Id("OnDemand"):      jen.Lit(slices.Contains(p.onDemand, t)),
		jen.Id("Frozen"):        jen.Lit(t.Origin.IsFrozen()),
		jen.Id("IgnoreCase"):    jen.Lit(t.IgnoreCase),
	}
	if span := t.Span; span != nil {
		fields[jen.Id("Span")] = jen.Op("&").Qual(g.library, "Span").Values(jen.Dict{
			jen.Id("First"):        jen.Lit(span.First),
			jen.Id("Last"):         jen.Lit(span.Last),
			jen.Id("ExcludesLast"): jen.Lit(span.ExcludesLast),
			jen.Id("Answer"):       jen.Lit(span.Answer),
		})
	}
	return fields
}

// addMain declares:
//
//	func main() { driver.Main(driver.Code{ID: "m.T", Solver: f, Adapter: adapter(f, verify)}) }
func (g *glue) addMain(main *gotool.Package, p *program) {
	var tables []jen.Code
	declared := map[string]bool{} // adapters
	for _, t := range p.tasks {
		var code []jen.Code // the solver or the source, and then any verifier
		for _, f := range funcs(t) {
			code = append(code, g.refer(main, f))
		}
		fields := g.describe(t.Plan, p)
		if t.Setup != nil {
			fields[jen.Id("Setup")] = g.call(main, t.Setup)
		}
		if t.readsSource() {
			fields[jen.Id("Source")] = g.source(main, t.Plan)
			if len(code) > 1 {
				fields[jen.Id("Verifier")] = code[1]
			}
		} else {
			a := newAdapter(t.Plan, g.library)
			if !declared[a.name] {
				declared[a.name] = true
				g.file(main).Add(a.declaration())
			}
			fields[jen.Id("Solver")] = code[0]
			fields[jen.Id("Adapter")] = jen.Id(a.name).Call(code...)
		}
		tables = append(tables, jen.Qual(g.library, "Code").Values(fields))
	}
	g.file(main).Func().Id("main").Params().Block(jen.Qual(g.library, "Main").Call(tables...))
}
