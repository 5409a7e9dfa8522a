package signature

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/solve/builds"
	"example.com/answertable/gen/internal/solve/gotool"
)

// Code is the user's source, less the files that answertable generates.
type Code struct {
	tool      *gotool.Tool
	positions *token.FileSet
	files     map[string]*goFile // read so far, by absolute path; nil for a generated one
}

// NewCode takes the absolute paths of the generated files. It reads nothing yet.
func NewCode(tool *gotool.Tool, generated []string) *Code {
	c := &Code{tool: tool, positions: token.NewFileSet(), files: map[string]*goFile{}}
	for _, path := range generated {
		c.files[path] = nil
	}
	return c
}

// A goFile is a Go file, which the solver's build may or may not include.
type goFile struct {
	*ast.File
	syntax    error // reported only if the package is needed
	condition builds.Condition
	isTest    bool
	declared  map[string]*ast.Ident
}

// names lists what the file declares at the top level, in order.
func (f *goFile) names() []string {
	var names []string
	for _, decl := range f.Decls {
		for _, name := range declaredNames(decl) {
			names = append(names, name.Name)
		}
	}
	return names
}

// file parses a file once. It returns nil for one that is generated, or cannot be read.
func (c *Code) file(path string) *goFile {
	if f, known := c.files[path]; known {
		return f
	}
	content, err := c.tool.ReadFile(path)
	if err != nil {
		return nil
	}
	f := &goFile{isTest: strings.HasSuffix(path, "_test.go"), declared: map[string]*ast.Ident{}}
	const mode = parser.SkipObjectResolution | parser.ParseComments
	f.File, f.syntax = parser.ParseFile(c.positions, config.ShortPath(path), content, mode)
	f.condition = builds.OfFile(filepath.Base(path), f.File)
	for _, decl := range f.Decls {
		for _, name := range declaredNames(decl) {
			f.declared[name.Name] = name
		}
	}
	c.files[path] = f
	return f
}

func (c *Code) filesAt(paths []string) []*goFile {
	var files []*goFile
	for _, path := range paths {
		if f := c.file(path); f != nil {
			files = append(files, f)
		}
	}
	return files
}

// filesIn returns a directory's Go files, with tests and those for other platforms.
func (c *Code) filesIn(dir string) []*goFile { return c.filesAt(c.tool.GoFiles(dir)) }

// declaring returns the files in a directory that declare a name.
func (c *Code) declaring(dir, name string) []*goFile {
	return slices.DeleteFunc(c.filesIn(dir), func(f *goFile) bool { return f.declared[name] == nil })
}

func (c *Code) where(node ast.Node) string {
	position := c.positions.Position(node.Pos())
	return fmt.Sprintf("%s:%d", position.Filename, position.Line)
}

// declaredNames returns the package-level names that decl introduces.
func declaredNames(decl ast.Decl) []*ast.Ident {
	var names []*ast.Ident
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv == nil {
			names = append(names, decl.Name)
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, spec.Name)
			case *ast.ValueSpec:
				names = append(names, spec.Names...)
			}
		}
	}
	return names
}
