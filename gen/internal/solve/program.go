package solve

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/solve/gotool"
	"example.com/answertable/gen/internal/solve/signature"
	"example.com/answertable/gen/internal/table"
)

// Names in the entry file have this prefix, since it may join the user's own
// package main.
const private = "_" + driver.GeneratedPrefix

// addProgram overlays a driver and returns the directory of its main package.
// That is a virtual directory beneath a package that can reach every function,
// or the user's own package main, which nothing can import.
func addProgram(overlay gotool.Overlay, p *program, output *gotool.Package) (string, error) {
	host := signature.Host(p.funcs())
	inMain := host.Name == "main"
	if !host.IsLocal() {
		host = output
	}
	const library, command = driver.GeneratedPrefix + "driver", driver.GeneratedPrefix + "main"
	if err := addLibrary(overlay, filepath.Join(host.Dir, library)); err != nil {
		return "", err
	}
	e := entryFile{jen.NewFilePathName(host.ImportPath+"/"+command, "main"), host.ImportPath + "/" + library}
	dir := filepath.Join(host.Dir, command)
	if inMain {
		e.File, dir = jen.NewFilePathName(host.ImportPath, "main"), host.Dir
		if err := hideMain(overlay, host); err != nil {
			return "", err
		}
	}
	e.write(p)
	return dir, put(overlay, filepath.Join(dir, driver.GeneratedPrefix+"entry.go"), e.File)
}

func addLibrary(overlay gotool.Overlay, dir string) error {
	names, err := fs.Glob(driver.Source, "*.go")
	for i := 0; err == nil && i < len(names); i++ {
		overlay[filepath.Join(dir, names[i])], err = driver.Source.ReadFile(names[i])
	}
	return err
}

// hideMain renames func main to _, keeping every position. An init function
// could not take its place, since it might run before the user's own.
func hideMain(overlay gotool.Overlay, p *gotool.Package) error {
	for _, path := range p.Sources() {
		if _, generated := overlay[path]; generated {
			continue
		}
		source, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		positions := token.NewFileSet()
		file, err := parser.ParseFile(positions, path, source, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(file.Decls, signature.IsMainFunc); i >= 0 {
			copy(source[positions.Position(file.Decls[i].(*ast.FuncDecl).Name.Pos()).Offset:], "_   ")
			// Without the directive, compiler errors would name the temporary copy.
			overlay[path] = append([]byte("//line "+path+":1:1\n"), bytes.TrimPrefix(source, []byte("\uFEFF"))...)
		}
	}
	return nil
}

type entryFile struct {
	*jen.File
	library string // import path of the driver package
}

func (e entryFile) write(p *program) {
	e.HeaderComment("//go:build go1.21")
	e.ImportAlias(e.library, private+"driver")
	for i, f := range p.funcs() {
		e.ImportAlias(f.Package.ImportPath, private+"package"+strconv.Itoa(i))
	}
	var tables []jen.Code
	for i, t := range p.tables {
		adapter := private + "table" + strconv.Itoa(i)
		e.addAdapter(adapter, t)
		var funcs []jen.Code
		for _, f := range t.Funcs() {
			funcs = append(funcs, jen.Qual(f.Package.ImportPath, Exported(f)))
		}
		tables = append(tables, jen.Id(adapter).Call(funcs...))
	}
	e.Func().Id("main").Params().Block(jen.Qual(e.library, "Main").Call(tables...))
}

// addAdapter declares a generic function from a solver to a driver.Table. Type
// inference spares it from naming the user's types, and reflection from being
// on the path of every call.
func (e entryFile) addAdapter(name string, t *signature.Table) {
	var typeParams, types, args []jen.Code
	for i, in := range t.Schema.Inputs {
		input := fmt.Sprintf("In%d", i)
		constraint, arg := jen.Qual(e.library, "Integer"), jen.Id("in").Index(jen.Lit(i))
		if in.Type.Kind == table.Bool {
			constraint, arg = jen.Op("~").Bool(), arg.Op("!=").Lit(0)
		}
		typeParams = append(typeParams, jen.Id(input).Add(constraint))
		types = append(types, jen.Id(input))
		args = append(args, jen.Id(input).Call(arg))
	}
	answer, in := jen.Id("T"), jen.Id("in").Op("*").Qual(e.library, "Inputs")
	solverResults, solved := []jen.Code{answer, jen.Error()}, []jen.Code{jen.Id("solve").Call(args...)}
	if !t.Fallible {
		solverResults, solved = solverResults[:1], append(solved, jen.Nil())
	}
	params := []jen.Code{jen.Id("solve").Func().Params(types...).Params(solverResults...)}
	verify := jen.Nil()
	if t.Verify != nil {
		params = append(params, jen.Id("verify").Func().Params(append(slices.Clip(types), answer)...).Error())
		verify = jen.Func().Params(in, jen.Id("answer").Add(answer)).Error().Block(
			jen.Return(jen.Id("verify").Call(append(slices.Clip(args), jen.Id("answer"))...)))
	}
	solve := jen.Func().Params(in).Params(answer, jen.Error()).Block(jen.Return(solved...))
	e.Func().Id(name).Types(append(typeParams, jen.Id("T").Interface())...).Params(params...).Qual(e.library, "Table").Block(
		jen.Return(jen.Qual(e.library, "NewTable").Types(answer).Call(solve, verify)))
}
