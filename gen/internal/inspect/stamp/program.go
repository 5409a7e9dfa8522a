package stamp

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/usercode"
	"example.com/answertable/gen/internal/table/naming"
)

// A program is the packages that a table's program links in any build, apart from the standard library's.
type program struct {
	byContent []*gotool.Package // in the order of their import paths
	// parts covers the other packages by their versions, and these apart from their declarations.
	parts []string
}

// link follows the imports of some packages.
func (s *Stamper) link(ctx context.Context, roots []*gotool.Package) (*program, error) {
	linked := map[string]*gotool.Package{}
	for len(roots) > 0 {
		var wanted []string
		for _, p := range roots {
			if linked[p.ImportPath] == nil && p.Module != nil {
				linked[p.ImportPath] = p
				wanted = append(wanted, s.importsOf(p)...)
			}
		}
		var err error
		roots, err = s.locate(ctx, wanted)
		if err != nil {
			return nil, err
		}
	}

	found := new(program)
	starting := 0 // the packages that may do something at start-up
	for _, path := range slices.Sorted(maps.Keys(linked)) {
		p := linked[path]
		if release := p.Module.Release(); release != "" {
			found.parts = append(found.parts, path+" "+release)
			starting++
			continue
		}
		found.byContent = append(found.byContent, p)
		if slices.ContainsFunc(s.declarationsOf(p), (*usercode.Declaration).RunsAtStartUp) {
			starting++
		}
	}
	for _, p := range found.byContent {
		// The order in which packages start follows all their imports. Package main starts last.
		isOrdered := starting > 1 && p.Name != "main"
		for _, part := range slices.Concat(s.restOf(p), s.importLinesOf(p, linked, isOrdered)) {
			found.parts = append(found.parts, p.ImportPath+" "+part)
		}
	}
	return found, nil
}

// locate returns the packages with some import paths. It asks the go command for those that the solver's build lacks.
func (s *Stamper) locate(ctx context.Context, paths []string) (packages []*gotool.Package, err error) {
	find := func(path string) *gotool.Package { return cmp.Or(s.index.Graph[path], s.located[path]) }
	slices.Sort(paths)
	paths = slices.Compact(paths)
	unknown := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return find(path) != nil })
	located, err := s.index.Tool.Locate(ctx, unknown)
	maps.Copy(s.located, located)
	for _, path := range paths {
		if p := find(path); p != nil {
			packages = append(packages, p)
		}
	}
	return packages, err
}

// importsOf lists the paths that a package imports in any build.
func (s *Stamper) importsOf(p *gotool.Package) []string {
	if known, ok := s.imports[p]; ok {
		return known
	}
	var specs []*ast.ImportSpec
	if p.Module.Release() != "" {
		specs = s.index.ImportsIn(p.Dir)
	} else {
		for _, f := range s.filesIn(p) {
			specs = append(specs, f.Imports...)
		}
	}
	s.imports[p] = nil
	for _, spec := range specs {
		if path := usercode.ImportPath(spec); path != "C" {
			s.imports[p] = append(s.imports[p], path)
		}
	}
	return s.imports[p]
}

// importLinesOf spells a package's imports, each with the builds that have it. One of the standard library counts
// only where it may decide the order of start-up, or is there for its effects.
func (s *Stamper) importLinesOf(p *gotool.Package, linked map[string]*gotool.Package, isOrdered bool) (lines []string) {
	for _, f := range s.filesIn(p) {
		for _, spec := range f.Imports {
			path := usercode.ImportPath(spec)
			if isOrdered || linked[path] != nil || spec.Name.String() == "_" && path != "embed" {
				lines = append(lines, fmt.Sprint(f.Condition.Expr, " import ", path))
			}
			if path == "unicode" {
				lines = append(lines, "Unicode "+s.unicodeVersion())
			}
		}
	}
	return lines
}

// filesIn returns a package's files in every build, apart from those that answertable has generated.
func (s *Stamper) filesIn(p *gotool.Package) []*usercode.File {
	return slices.DeleteFunc(slices.Clone(s.index.InEveryBuild(p).Files), isGenerated)
}

func (s *Stamper) declarationsOf(p *gotool.Package) []*usercode.Declaration {
	return slices.DeleteFunc(slices.Clone(s.index.InEveryBuild(p).All), func(d *usercode.Declaration) bool {
		return isGenerated(d.File)
	})
}

func isGenerated(f *usercode.File) bool {
	return strings.HasSuffix(f.Path, naming.FileSuffix) && isMarked(f.Content)
}

// isMarked reports whether the start of a file says that answertable generated it.
func isMarked(content []byte) bool {
	const mostAbove = 32 << 10 // the user's header
	return bytes.Contains(content[:min(len(content), mostAbove)], []byte(naming.GeneratedLine))
}

// named lists the declarations of some packages that run at start-up, or that those or some names lead to. It goes
// by spelling alone: an exported name stands for every declaration that has it, and a type for all its methods.
func (s *Stamper) named(packages []*gotool.Package, names []usercode.Name) []*usercode.Declaration {
	keyOf := func(name usercode.Name) usercode.Name {
		if token.IsExported(name.Ident) {
			name.In = nil
		}
		return name
	}
	byName := map[usercode.Name][]*usercode.Declaration{}
	var waiting []*usercode.Declaration
	for _, p := range packages {
		for _, d := range s.declarationsOf(p) {
			byName[keyOf(d.Name)] = append(byName[keyOf(d.Name)], d)
			if d.RunsAtStartUp() || isCalledFromOutside(d) {
				waiting = append(waiting, d)
			}
		}
	}
	follow := func(name usercode.Name) {
		waiting = append(waiting, byName[keyOf(name)]...)
		delete(byName, keyOf(name))
	}
	for _, name := range names {
		follow(name)
	}

	found := map[*usercode.Declaration]bool{}
	for ; len(waiting) > 0; waiting = waiting[1:] {
		d := waiting[0]
		if found[d] {
			continue
		}
		found[d] = true
		mentions := s.index.MentionsOf(d)
		for _, name := range mentions.Names {
			follow(name)
		}
		for selected := range mentions.Selected { // which may follow the name of a package that this build lacks
			if token.IsExported(selected) {
				follow(usercode.Name{Ident: selected})
			}
		}
		if d.Kind == token.TYPE {
			waiting = append(waiting, s.index.InEveryBuild(d.In).MethodsOf(d.Ident)...)
		}
	}
	return slices.SortedFunc(maps.Keys(found), usercode.Compare)
}

// isCalledFromOutside reports whether C or the linker has a name for a declaration.
func isCalledFromOutside(d *usercode.Declaration) bool {
	return slices.ContainsFunc(directivesAbove(d), func(directive string) bool {
		return strings.HasPrefix(directive, "//export") || strings.HasPrefix(directive, "//go:linkname")
	})
}
