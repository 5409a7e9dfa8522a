package signature

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/solve/gotool"
	"example.com/answertable/gen/internal/table/naming"
)

// An Output is the package that the tables are generated into.
type Output struct {
	Name string
	// Overlay empties the config's generated files, so that neither old answers
	// nor conflict markers matter.
	Overlay gotool.Overlay
	// Declared tells where each top-level name comes from. After Check it has
	// the generated names too.
	Declared map[string]string
	// Package is set by Check.
	Package *gotool.Package

	imports []importSpec
}

type importSpec struct{ alias, path, where string }

// ReadOutput reads the output directory, apart from the files of the config's
// tables and its orphans. It returns nil, with the reason in cfg.Problems, if the
// package has no name.
func ReadOutput(cfg *config.Config, orphans []string) *Output {
	out := &Output{Overlay: gotool.Overlay{}, Declared: map[string]string{}}
	for _, name := range orphans {
		out.Overlay[filepath.Join(cfg.Output, name)] = nil
	}
	for _, t := range cfg.Tables {
		out.Overlay[filepath.Join(cfg.Output, naming.File(t.Name))] = nil // until the package's name is known
	}
	positions := token.NewFileSet()
	files := out.parseHandwritten(cfg.Output, positions)
	existing := ""
	if len(files) > 0 {
		existing = strings.TrimSuffix(files[0].Name.Name, "_test")
	}
	out.Name = cmp.Or(existing, cfg.Package, filepath.Base(cfg.Output))
	if cfg.Package != "" && cfg.Package != out.Name {
		cfg.Problems.Addf(cfg.PackageAt, "package is %q, but %s is in package %s; remove the key, or make them agree",
			cfg.Package, positions.File(files[0].Pos()).Name(), existing)
	}
	if !token.IsIdentifier(out.Name) || out.Name == "_" {
		cfg.Problems.Addf(cfg.OutputAt, `the directory's name, %q, is not a Go package name; add package = "name" at the top`, out.Name)
		return nil
	}
	for _, file := range files {
		if file.Name.Name == out.Name {
			out.recordNames(file, positions)
		}
	}
	for _, t := range cfg.Tables {
		out.Overlay[filepath.Join(cfg.Output, naming.File(t.Name))] = []byte("package " + out.Name + "\n")
	}
	return out
}

// parseHandwritten includes tests and files for other platforms, whose names
// can collide too. Files that this platform builds come first.
func (out *Output) parseHandwritten(dir string, positions *token.FileSet) []*ast.File {
	entries, _ := os.ReadDir(dir) // it may not exist yet
	var built, others []*ast.File
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		if _, generated := out.Overlay[path]; generated || !strings.HasSuffix(name, ".go") || name[0] == '.' || name[0] == '_' {
			continue
		}
		// Syntax errors are reported later, and only if the package is needed.
		file, _ := parser.ParseFile(positions, gotool.ShortPath(path), nil, parser.SkipObjectResolution|parser.ParseComments)
		if file == nil || file.Name.Name == "" {
			continue
		}
		matches, _ := build.Default.MatchFile(dir, name)
		switch {
		case matches && !strings.HasSuffix(name, "_test.go"):
			built = append(built, file)
		case matches || !isScript(file):
			others = append(others, file)
		}
	}
	return append(built, others...)
}

func (out *Output) recordNames(file *ast.File, positions *token.FileSet) {
	where := func(node ast.Node) string {
		position := positions.Position(node.Pos())
		return fmt.Sprintf("%s:%d", position.Filename, position.Line)
	}
	for _, decl := range file.Decls {
		for _, name := range DeclaredNames(decl) {
			out.Declared[name.Name] = where(name)
		}
	}
	for _, spec := range file.Imports {
		imported := importSpec{where: where(spec)}
		imported.path, _ = strconv.Unquote(spec.Path.Value)
		if spec.Name != nil {
			imported.alias = spec.Name.Name
		}
		out.imports = append(out.imports, imported)
	}
}

// Handwritten returns the paths of p's Go files that the config did not generate.
func (out *Output) Handwritten(p *gotool.Package) []string {
	return slices.DeleteFunc(p.Sources(), func(path string) bool {
		_, generated := out.Overlay[path]
		return generated
	})
}
