package solve

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/solve/gotool"
	"example.com/answertable/gen/internal/solve/signature"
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
}

type glueFile struct {
	*jen.File
	imports map[string]bool
}

// addDriver overlays a program and returns the directory of its main package.
// That is a virtual directory beneath a package that can reach every function,
// or the user's own package main, which nothing can import.
func (r *Runner) addDriver(overlay gotool.Overlay, p *program) (main string, err error) {
	const library, command = driver.GeneratedPrefix + "driver", driver.GeneratedPrefix + "main"
	module := p.tables[0].Output.Module
	g := &glue{module.Path + "/" + library, map[string]*glueFile{}, map[signature.Func]bool{}}
	if err := addLibrary(overlay, filepath.Join(module.Dir, library)); err != nil {
		return "", err
	}
	for _, t := range r.tables {
		g.addStub(t, p)
	}
	host := signature.Host(funcs(p.tables))
	switch {
	case host.Name == "main":
		err = r.hideMain(overlay, host)
	case host.IsLocal():
		host = &gotool.Package{Name: "main", ImportPath: host.ImportPath + "/" + command, Dir: filepath.Join(host.Dir, command)}
	default:
		host = &gotool.Package{Name: "main", ImportPath: module.Path + "/" + command, Dir: filepath.Join(module.Dir, command)}
	}
	g.addMain(host, p)
	for dir, file := range g.files {
		var source bytes.Buffer
		if err == nil {
			err = file.Render(&source)
		}
		overlay[filepath.Join(dir, driver.GeneratedPrefix+"glue.go")] = source.Bytes()
	}
	return host.Dir, err
}

func addLibrary(overlay gotool.Overlay, dir string) error {
	names, err := fs.Glob(driver.Source, "*.go")
	for i := 0; err == nil && i < len(names); i++ {
		overlay[filepath.Join(dir, names[i])], err = driver.Source.ReadFile(names[i])
	}
	return err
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

// refer names f in a package, and exports it from its own if need be.
func (g *glue) refer(from *gotool.Package, f signature.Func) *jen.Statement {
	if f.Package == from {
		return jen.Id(f.Name)
	}
	name := f.Name
	if !token.IsExported(name) {
		if name = "Answertable_" + name; !g.exported[f] {
			g.exported[f] = true
			g.file(f.Package).Var().Id(name).Op("=").Id(f.Name)
		}
	}
	if file := g.file(from); !file.imports[f.Package.ImportPath] {
		file.imports[f.Package.ImportPath] = true
		file.ImportAlias(f.Package.ImportPath, private+"package"+strconv.Itoa(len(file.imports)))
	}
	return jen.Qual(f.Package.ImportPath, name)
}

// addStub declares what a table's stub calls:
//
//	func _T_stub() driver.Table { return driver.Table{ID: "m.T"} }
//
// Where it names the solver too, Go initialises the solver's variables before any
// that look the table up.
func (g *glue) addStub(t *signature.Table, p *program) {
	fields := jen.Dict{jen.Id("ID"): jen.Lit(t.ID())}
	if slices.Contains(p.onDemand, t) {
		fields[jen.Id("OnDemand")] = jen.True()
		if p.early && signature.CanImport(t.Output, t.Solver.Package) == nil {
			fields[jen.Id("Solver")] = g.refer(t.Output, t.Solver)
		}
	}
	g.file(t.Output).Func().Id(naming.Stub(t.Name)).Params().Qual(g.library, "Table").Block(
		jen.Return(jen.Qual(g.library, "Table").Values(fields)))
}

// addMain declares:
//
//	func main() { driver.Main(driver.Table{ID: "m.T", Solver: f, Adapter: adapter(f, verify)}) }
func (g *glue) addMain(host *gotool.Package, p *program) {
	var tables []jen.Code
	adapters := map[string]bool{}
	for _, t := range p.tables {
		name, adapter := adapterFor(t, g.library)
		if !adapters[name] {
			adapters[name] = true
			g.file(host).Add(adapter)
		}
		var funcs []jen.Code
		for _, f := range t.Funcs() {
			funcs = append(funcs, g.refer(host, f))
		}
		tables = append(tables, jen.Qual(g.library, "Table").Values(jen.Dict{
			jen.Id("ID"): jen.Lit(t.ID()), jen.Id("OnDemand"): jen.Lit(p.onDemand != nil),
			jen.Id("Solver"): funcs[0], jen.Id("Adapter"): jen.Id(name).Call(funcs...),
		}))
	}
	g.file(host).Func().Id("main").Params().Block(jen.Qual(g.library, "Main").Call(tables...))
}

// hideMain renames func main to _, keeping every position. An init function
// could not take its place, since it might run before the user's own.
func (r *Runner) hideMain(overlay gotool.Overlay, p *gotool.Package) error {
	for _, path := range p.Sources() {
		if _, generated := overlay[path]; generated {
			continue
		}
		source, err := r.tool.ReadFile(path)
		if err != nil {
			return err
		}
		positions := token.NewFileSet()
		file, err := parser.ParseFile(positions, path, source, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Recv == nil && f.Name.Name == "main" {
				copy(source[positions.Position(f.Name.Pos()).Offset:], "_   ")
				// Without the directive, compiler errors would name the temporary copy.
				overlay[path] = append([]byte("//line "+path+":1:1\n"), bytes.TrimPrefix(source, []byte("\uFEFF"))...)
			}
		}
	}
	return nil
}
