package stamp

import (
	"context"
	"fmt"
	"go/ast"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/usercode"
)

// ownModule is answertable's. A user's go.mod may have it for its command alone.
var ownModule, _, _ = strings.Cut(reflect.TypeFor[Code]().PkgPath(), "/gen/")

// isOfOtherModule reports whether an import is neither the user's own nor the standard library's.
func (s *Stamper) isOfOtherModule(p *gotool.Package, spec *ast.ImportSpec) bool {
	if imported := s.index.Imported(p, spec); imported != nil && imported.Missing() == nil {
		return imported.Module != nil && !imported.IsLocal()
	}
	first, _, _ := strings.Cut(usercode.ImportPath(spec), "/")
	return strings.Contains(first, ".")
}

// modulesOf covers the other modules that a program uses. Which of them import which goes with the
// build, so if it uses any, this covers all that go.mod requires.
func (s *Stamper) modulesOf(ctx context.Context, p program) ([]string, error) {
	users := map[string]bool{} // the directories of the modules that import another
	usesOwnModule := false
	note := func(user *gotool.Module, importPath string) {
		users[user.Dir] = true
		usesOwnModule = usesOwnModule || strings.HasPrefix(importPath, ownModule+"/")
	}
	for linked := range p.packages {
		for _, f := range s.index.FilesOf(linked) {
			for _, spec := range f.Imports {
				if s.isOfOtherModule(linked, spec) {
					note(linked.Module, usercode.ImportPath(spec))
				}
			}
		}
	}
	for _, t := range p.tables {
		for _, name := range slices.Concat(t.Roots, t.Verifier) {
			if name.In.Module != nil && !name.In.IsLocal() {
				note(t.Output.Module, name.In.ImportPath)
			}
		}
	}
	var parts []string
	for dir := range users {
		required, err := s.index.Tool.Requirements(ctx, dir)
		if err != nil {
			return nil, err
		}
		for _, r := range required {
			if r.Path != ownModule || usesOwnModule {
				parts = append(parts, "module "+r.Path+" "+r.Version+" "+s.hashModule(r.Dir))
			}
		}
	}
	return parts, nil
}

// hashModule covers all the code of a module that a directory stands for. It is empty for no directory.
func (s *Stamper) hashModule(root string) string {
	if known, ok := s.modules[root]; ok || root == "" {
		return known
	}
	paths := s.index.Tool.GoFilesBeneath(root)
	for path := range s.fresh {
		if filepath.Ext(path) == ".go" && gotool.ModuleDir(filepath.Dir(path)) == root {
			paths = append(paths, path)
		}
	}
	parts := []string{s.hashFile(root, "go.mod")}
	for _, path := range paths {
		content := withPlainLineEnds(s.read(path))
		if content == "" || strings.HasSuffix(path, "_test.go") {
			continue
		}
		dir := filepath.Dir(path)
		own := []string{filepath.Base(path), hashText(content)}
		own = append(own, s.otherSourcesIn(dir)...)
		for line := range strings.Lines(content) {
			own = append(own, s.embeddedBy(strings.TrimSpace(line), dir)...)
		}
		parts = append(parts, fmt.Sprint(filepath.ToSlash(dir[len(root):]), own))
	}
	slices.Sort(parts)
	s.modules[root] = hashText(fmt.Sprintf("%q", slices.Compact(parts)))
	return s.modules[root]
}
