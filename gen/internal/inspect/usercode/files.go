// Package usercode reads the user's Go code: its files, in every build; the declarations behind
// its names; and its types, in the solver's build.
package usercode

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/builds"
	"example.com/answertable/gen/internal/parallel"
)

// Files are the user's Go files, less those that answertable generates.
type Files struct {
	Tool      *gotool.Tool
	Positions *token.FileSet
	parsed    map[string]*File // so far, by absolute path; nil for a generated one
}

// NewFiles takes the absolute paths of the generated files. It reads nothing yet.
func NewFiles(tool *gotool.Tool, generated []string) *Files {
	files := &Files{Tool: tool, Positions: token.NewFileSet(), parsed: map[string]*File{}}
	for _, path := range generated {
		files.parsed[path] = nil
	}
	return files
}

// A File is a Go file, which the solver's build may or may not include.
type File struct {
	*ast.File
	Path      string // absolute
	Content   []byte
	Syntax    error // reported only if the package is needed
	Condition builds.Condition
	IsTest    bool
	// Declarations are those at the top level, in order. They do not tell their package.
	Declarations []Declaration
}

// Declares returns where the file declares a name at the top level, or nil.
func (f *File) Declares(name string) *ast.Ident {
	for i := range f.Declarations {
		if f.Declarations[i].Ident == name {
			return f.Declarations[i].At
		}
	}
	return nil
}

// TextOf returns the source of one of the file's nodes.
func (f *File) TextOf(node ast.Node) []byte {
	end := min(int(node.End()-f.FileStart), len(f.Content))
	start := min(int(node.Pos()-f.FileStart), end)
	if start < 0 || start == end { // as after a syntax error
		return nil
	}
	// The parser measures a raw string without its carriage returns, so one may end later than it says.
	if bytes.Contains(f.Content[start:end], []byte("\r")) && endsInRawString(node) {
		end += bytes.IndexByte(f.Content[end-1:], '`')
	}
	return f.Content[start:end]
}

func endsInRawString(node ast.Node) bool {
	for inner := range ast.Preorder(node) {
		if literal, ok := inner.(*ast.BasicLit); ok && literal.End() == node.End() && literal.Value[0] == '`' {
			return true
		}
	}
	return false
}

// IsEverBuilt reports whether any build has the file.
func (f *File) IsEverBuilt() bool { return f.Condition.Without("ignore").Possible() }

// File parses a file once. It returns nil for one that is generated, or cannot be read.
func (files *Files) File(path string) *File {
	if f, known := files.parsed[path]; known {
		return f
	}
	f := files.parse(path)
	if f != nil {
		files.parsed[path] = f
	}
	return f
}

// ParseAhead parses the user's files in the solver's build on every core, since most are going to be read.
func (files *Files) ParseAhead(graph gotool.Graph) {
	var paths []string
	for _, p := range graph {
		if p.IsLocal() {
			paths = append(paths, p.GoFilePaths()...)
		}
	}
	paths = slices.DeleteFunc(paths, func(path string) bool {
		_, known := files.parsed[path]
		return known
	})
	parsed := make([]*File, len(paths))
	parallel.For(len(paths), func(i int) { parsed[i] = files.parse(paths[i]) })
	for _, f := range parsed {
		if f != nil {
			files.parsed[f.Path] = f
		}
	}
}

// parse returns nil for a file that cannot be read.
func (files *Files) parse(path string) *File {
	content, err := files.Tool.ReadFile(path)
	if err != nil {
		return nil
	}
	f := &File{
		Path:    path,
		Content: content,
		IsTest:  strings.HasSuffix(path, "_test.go"),
	}
	const mode = parser.SkipObjectResolution | parser.ParseComments
	f.File, f.Syntax = parser.ParseFile(files.Positions, config.ShortPath(path), content, mode)
	f.Condition = builds.OfFile(filepath.Base(path), f.File)
	f.Declarations = declarationsOf(f)
	return f
}

// IsGenerated reports whether a file is one of those that were given to [NewFiles].
func (files *Files) IsGenerated(path string) bool {
	f, known := files.parsed[path]
	return known && f == nil
}

func (files *Files) filesAt(paths []string) []*File {
	var found []*File
	for _, path := range paths {
		if f := files.File(path); f != nil {
			found = append(found, f)
		}
	}
	return found
}

// Included returns the files that a package has in the solver's build.
func (files *Files) Included(p *gotool.Package) []*File { return files.filesAt(p.GoFilePaths()) }

// FilesIn returns a directory's Go files, with tests and those for other platforms.
func (files *Files) FilesIn(dir string) []*File { return files.filesAt(files.Tool.GoFiles(dir)) }

// ImportsIn lists the imports of a directory's package in every build, and parses no more than those.
func (files *Files) ImportsIn(dir string) (imports []*ast.ImportSpec) {
	for _, path := range files.Tool.GoFiles(dir) {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		f, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly|parser.ParseComments)
		if err == nil && builds.OfFile(filepath.Base(path), f).Without("ignore").Possible() {
			imports = append(imports, f.Imports...)
		}
	}
	return imports
}

// Declaring returns the files in a directory that declare a name.
func (files *Files) Declaring(dir, name string) []*File {
	return slices.DeleteFunc(files.FilesIn(dir), func(f *File) bool { return f.Declares(name) == nil })
}

// MostTelling returns the file that is likeliest to be in the directory's
// package. One behind a tag may be a script, such as an old generator.
func (files *Files) MostTelling(dir string) *File {
	doubt := func(f *File) int {
		switch {
		case f.Condition.Always() && !f.IsTest:
			return 0
		case f.Name.Name != "main":
			return 1
		}
		return 2
	}
	candidates := slices.DeleteFunc(files.FilesIn(dir), func(f *File) bool {
		isScript := false
		if f.Name.Name == "main" && f.Declares("main") != nil {
			built, err := build.Default.MatchFile(dir, filepath.Base(f.Path))
			isScript = !built && err == nil
		}
		return f.Name.Name == "" || isScript || !f.IsEverBuilt()
	})
	if len(candidates) == 0 {
		return nil
	}
	return slices.MinFunc(candidates, func(a, b *File) int { return cmp.Compare(doubt(a), doubt(b)) })
}

// Where tells a node's file and line.
func (files *Files) Where(node ast.Node) string {
	position := files.Positions.PositionFor(node.Pos(), false) // whatever its //line directives say
	return fmt.Sprintf("%s:%d", position.Filename, position.Line)
}
