package solve

import (
	"bytes"
	"cmp"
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
	module := p.tasks[0].Output.Module
	g := &glue{module.Path + "/" + library, map[string]*glueFile{}, map[signature.Func]bool{}}
	if err := addLibrary(overlay, filepath.Join(module.Dir, library)); err != nil {
		return "", err
	}
	for _, t := range r.tables {
		g.addStub(t, p)
	}
	host := signature.Host(funcs(p.tasks...))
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
	return host.Dir, cmp.Or(err, r.pinEmbeds(overlay))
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

// addStub declares what a table's stub calls:
//
//	func _T_stub() driver.Table { return driver.Table{ID: "m.T"} }
//
// Where it names the solver too, Go initialises the solver's variables before any
// that look the table up.
func (g *glue) addStub(t *signature.Table, p *program) {
	fields := describe(t, p)
	if p.early && slices.Contains(p.onDemand, t) {
		if t.Settings.From == nil && signature.CanImport(t.Output, t.Solver.Package) == nil {
			fields[jen.Id("Solver")] = g.refer(t.Output, t.Solver)
		}
		if t.Source != nil && signature.CanImport(t.Output, t.Source.Package) == nil {
			fields[jen.Id("Source")] = g.refer(t.Output, *t.Source)
		}
	}
	g.file(t.Output).Func().Id(naming.Stub(t.Name)).Params().Qual(g.library, "Table").Block(
		jen.Return(jen.Qual(g.library, "Table").Values(fields)))
}

// describe returns the fields of a driver.Table that name no user code.
func describe(t *signature.Table, p *program) jen.Dict {
	return jen.Dict{
		jen.Id("ID"): jen.Lit(t.ID()), jen.Id("OnDemand"): jen.Lit(slices.Contains(p.onDemand, t)),
		jen.Id("Frozen"): jen.Lit(t.Settings.From != nil), jen.Id("IgnoreCase"): jen.Lit(t.IgnoreCase),
	}
}

// addMain declares:
//
//	func main() { driver.Main(driver.Table{ID: "m.T", Solver: f, Adapter: adapter(f, verify)}) }
func (g *glue) addMain(host *gotool.Package, p *program) {
	var tables []jen.Code
	adapters := map[string]bool{}
	for _, t := range p.tasks {
		fields := describe(t.Table, p)
		var code []jen.Code
		for _, f := range funcs(t) {
			code = append(code, g.refer(host, f))
		}
		if t.listing || t.Settings.From != nil {
			if fields[jen.Id("Source")] = code[0]; len(code) > 1 {
				fields[jen.Id("Verifier")] = code[1]
			}
		} else {
			name, adapter := adapterFor(t.Table, g.library)
			if fields[jen.Id("Solver")], fields[jen.Id("Adapter")] = code[0], jen.Id(name).Call(code...); !adapters[name] {
				adapters[name] = true
				g.file(host).Add(adapter)
			}
		}
		tables = append(tables, jen.Qual(g.library, "Table").Values(fields))
	}
	g.file(host).Func().Id("main").Params().Block(jen.Qual(g.library, "Main").Call(tables...))
}

// hideMain renames func main to _, keeping every position. An init function
// could not take its place, since it might run before the user's own.
func (r *Runner) hideMain(overlay gotool.Overlay, p *gotool.Package) error {
	for _, path := range p.Sources() {
		if _, generated := r.stubs[path]; generated {
			continue
		}
		if err := r.edit(overlay, path, func(source []byte) []byte {
			positions := token.NewFileSet()
			file, _ := parser.ParseFile(positions, path, source, parser.SkipObjectResolution) // the compiler reports errors
			for _, decl := range file.Decls {
				if f, ok := decl.(*ast.FuncDecl); ok && f.Recv == nil && f.Name.Name == "main" {
					copy(source[positions.Position(f.Name.Pos()).Offset:], "_   ")
				}
			}
			return source
		}); err != nil {
			return err
		}
	}
	return nil
}

// edit overlays one of the user's files, if change makes a difference to it.
func (r *Runner) edit(overlay gotool.Overlay, path string, change func(source []byte) []byte) (err error) {
	source, edited := overlay[path]
	if !edited {
		if source, err = r.tool.ReadFile(path); err != nil {
			return err
		}
		// Without the directive, compiler errors would name the temporary copy.
		source = append([]byte("//line "+path+":1:1\n"), bytes.TrimPrefix(source, []byte("\uFEFF"))...)
	}
	if changed := change(bytes.Clone(source)); !bytes.Equal(changed, source) {
		overlay[path] = changed
	}
	return nil
}
