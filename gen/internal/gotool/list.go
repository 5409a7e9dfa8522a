package gotool

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// A Package holds the fields that are asked of go list.
type Package struct {
	ImportPath, Name, Dir string
	Export                string // empty if the package does not compile
	Match, Imports, Deps  []string
	ImportMap             map[string]string
	Module                *Module
	Error                 *struct{ Err string }

	GoFiles, CgoFiles, EmbedFiles []string
}

// A Module is the module that a package belongs to.
type Module struct {
	Path, Version string
	Dir           string // empty for one that is vendored
	GoMod         string
	Replace       *Module
	GoVersion     string // on the go line of its go.mod
	Main          bool
}

// Release names the module and version in the module cache that m is built from. It is empty for a module that
// is a directory, whether that comes by replace, a workspace or vendor.
func (m *Module) Release() string {
	source := cmp.Or(m.Replace, m)
	if m.Main || m.Dir == "" || source.Version == "" {
		return ""
	}
	return source.Path + "@" + source.Version
}

// Language is the version of Go that the module's files are written in, as in "go1.21".
func (m *Module) Language() string {
	const withoutGoLine = "1.16"
	return version.Lang("go" + cmp.Or(m.GoVersion, withoutGoLine))
}

// A Graph is a set of packages with all their dependencies, by import path.
type Graph map[string]*Package

// List loads packages, named by import path or absolute directory, and compiles
// those that it can.
func (t *Tool) List(ctx context.Context, overlay Overlay, patterns []string) (Graph, error) {
	return t.list(ctx, overlay, []string{"-deps", "-export"}, patterns)
}

// Locate is List without the packages' dependencies, and compiles nothing.
func (t *Tool) Locate(ctx context.Context, importPaths []string) (Graph, error) {
	return t.list(ctx, nil, []string{"-find"}, importPaths)
}

// decodeList reads the objects that go list -json prints.
func decodeList[T Package | Module](out []byte) (all []*T, err error) {
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		object := new(T)
		if err := decoder.Decode(object); err != nil {
			return nil, fmt.Errorf("cannot read the output of go list: %w", err)
		}
		all = append(all, object)
	}
	return all, nil
}

func (t *Tool) list(ctx context.Context, overlay Overlay, flags, patterns []string) (Graph, error) {
	if len(patterns) == 0 {
		return Graph{}, nil
	}
	args := []string{"--"}
	meant := map[string]string{} // the pattern behind each argument
	for _, pattern := range patterns {
		arg := t.argument(pattern)
		args = append(args, arg)
		meant[tidy(arg)] = pattern
	}
	list := []string{"list", "-e", "-json=" + strings.Join(fieldNames[Package](), ",")}
	out, err := t.runWith(ctx, overlay, t.Host.Arch, append(list, flags...), args)
	if err != nil {
		return nil, fmt.Errorf("go list failed:\n%w", err)
	}
	packages, err := decodeList[Package](out)
	if err != nil {
		return nil, err
	}
	graph := Graph{}
	for _, p := range packages {
		for i, match := range p.Match {
			p.Match[i] = meant[tidy(match)]
		}
		if p.IsLocal() {
			root := resolve(p.Module.Dir)
			p.Dir = root + strings.TrimPrefix(p.Dir, p.Module.Dir)
			p.Module.Dir = root
		}
		graph[p.ImportPath] = p
	}
	return graph, nil
}

// tidy cleans an argument, as go list does before it reports one. The first character
// is kept in front, so that a directory cannot pass for an import path.
func tidy(arg string) string { return arg[:min(len(arg), 1)] + path.Clean(arg) }

// Find returns the package for one of List's patterns.
func (g Graph) Find(pattern string) (*Package, error) {
	for _, p := range g {
		if p.Dir == pattern || p.ImportPath == pattern || slices.Contains(p.Match, pattern) {
			return p, p.Missing()
		}
	}
	return nil, fmt.Errorf("go list does not know %s", pattern)
}

// Missing tells, on one line, why go list found no such package. It is nil for
// one that exists, whether it compiles or not.
func (p *Package) Missing() error {
	if p.Error == nil || len(p.GoFilePaths()) > 0 {
		return nil
	}
	return errors.New(strings.Join(strings.Fields(p.Error.Err), " "))
}

// GoFilePaths returns the paths of the package's Go files.
func (p *Package) GoFilePaths() []string {
	paths := slices.Concat(p.GoFiles, p.CgoFiles)
	for i, name := range paths {
		paths[i] = filepath.Join(p.Dir, name)
	}
	return paths
}

// IsLocal reports whether p is in the user's module or workspace, where an
// overlay can add files to it.
func (p *Package) IsLocal() bool { return p.Module != nil && p.Module.Main }

// IsStandard reports whether p is in the standard library. It takes nil too.
func (p *Package) IsStandard() bool { return p != nil && p.Module == nil }

// ByImportPath orders packages.
func ByImportPath(a, b *Package) int { return cmp.Compare(a.ImportPath, b.ImportPath) }

// IsBeside reports whether p is in the same module as other.
func (p *Package) IsBeside(other *Package) bool {
	return p.Module != nil && other.Module != nil && p.Module.Path == other.Module.Path
}

// DependsOn reports whether p imports other, directly or not.
func (p *Package) DependsOn(other *Package) bool { return slices.Contains(p.Deps, other.ImportPath) }

// CanImport reports whether the rules for main and internal packages let p
// import other.
func (p *Package) CanImport(other *Package) bool {
	if other.Name == "main" {
		return false
	}
	parentEnd := strings.LastIndex("/"+other.ImportPath+"/", "/internal/")
	switch {
	case parentEnd < 0:
		return true
	case parentEnd == 0: // the standard library's, unless a module is called internal
		return other.Module != nil && p.Module != nil
	default:
		return strings.HasPrefix(p.ImportPath+"/", other.ImportPath[:parentEnd])
	}
}
