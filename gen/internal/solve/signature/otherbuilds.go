package signature

import (
	"fmt"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/solve/builds"
	"example.com/answertable/gen/internal/solve/gotool"
)

// This file finds the user's code that the solver's build leaves out.

// conditionOf is a file's, less what holds in every build of the module.
func (l *loader) conditionOf(f *goFile) builds.Condition {
	if _, known := l.conditions[f]; !known {
		l.conditions[f] = f.condition.Since(l.language)
	}
	return l.conditions[f]
}

// leftOutOf returns the files of one of the user's packages that the solver's build lacks, and
// that it would have on another platform or with other tags.
func (l *loader) leftOutOf(p *gotool.Package) []*goFile {
	if !p.IsLocal() {
		return nil
	}
	included := l.filesAt(p.GoFilePaths())
	return slices.DeleteFunc(l.filesIn(p.Dir), func(f *goFile) bool {
		isOfPackage := !f.isTest && (f.Name.Name == p.Name || p.Name == "")
		canBeIncluded := l.conditionOf(f).With(gotool.Tag).Without("ignore").Possible()
		return slices.Contains(included, f) || !isOfPackage || !canBeIncluded
	})
}

// unlinked stands for a package of a module that only other builds import. It is nil for any
// other path.
func (l *loader) unlinked(importPath string, module *gotool.Module) *gotool.Package {
	if module == nil || !module.Main {
		return nil
	}
	inModule, ok := strings.CutPrefix(importPath+"/", module.Path+"/")
	if !ok {
		return nil
	}
	if l.unlinkedPackages[importPath] == nil {
		p := &gotool.Package{ImportPath: importPath, Dir: filepath.Join(module.Dir, inModule), Module: module}
		if file := l.mostTelling(p.Dir); file != nil {
			p.Name = file.Name.Name
		}
		l.unlinkedPackages[importPath] = p
	}
	return l.unlinkedPackages[importPath]
}

// linkedFrom returns some of the user's packages with those that they import, in the files for
// which counts holds.
func (l *loader) linkedFrom(roots []*gotool.Package, counts func(*goFile) bool) map[*gotool.Package]bool {
	found := map[*gotool.Package]bool{}
	var add func(p *gotool.Package)
	add = func(p *gotool.Package) {
		if p == nil || found[p] || !p.IsLocal() {
			return
		}
		found[p] = true
		for _, file := range l.indexOf(p).files {
			if !counts(file) {
				continue
			}
			for _, spec := range file.Imports {
				add(l.imported(p, spec))
			}
		}
	}
	for _, root := range roots {
		add(root)
	}
	return found
}

// A LeftAlone is a table that only another build can solve.
type LeftAlone struct {
	Config   *config.Config
	Settings *config.Table
	Why      string // and how to cover it
}

// leaveAlone returns nil unless a table's build rules out the solver's, and its answers could be
// others there. isSound tells whether this build has all that the table needs.
func (c *checker) leaveAlone(settings *config.Table, isSound bool) *LeftAlone {
	wanted := builds.Condition{Expr: settings.Build}
	if wanted.HoldsIn(c.build) {
		return nil
	}
	reached := c.reachOf(settings)
	var cause string
	if lacking := c.lacking(settings, reached, wanted); lacking != nil && !isSound {
		cause = "which lacks " + c.describe(lacking)
	} else if varying := c.varyingIn(reached); varying != nil {
		cause = "and it uses " + varying[0] + ", which can differ between builds"
	} else {
		return nil
	}
	remedy := "on a platform and with the GOFLAGS=-tags=... that it is for"
	if tags := wanted.TagsToAdd(c.build); tags != nil {
		remedy = "with GOFLAGS=-tags=" + strings.Join(tags, ",")
	}
	why := fmt.Sprintf("build = %q rules out this build for %s/%s, %s; to cover it, run answertable %s",
		settings.Build, c.build.OS, c.build.Arch, cause, remedy)
	return &LeftAlone{Config: c.cfg, Settings: settings, Why: why}
}

// lacking returns a function, a variable or a type that a table needs, and that this build lacks
// while the wanted ones have it. It is nil if there is none.
func (c *checker) lacking(settings *config.Table, r reach, wanted builds.Condition) *declaration {
	needed := c.referencesTo(settings.Solver, settings.Source, settings.Verify)
	for _, d := range r.sorted() {
		if d.kind == token.TYPE {
			needed = append(needed, reference{d.in, d.name})
		}
	}
	for _, name := range needed {
		if len(c.included(name)) > 0 {
			continue
		}
		for _, file := range c.declaring(name.in.Dir, name.name) {
			if !file.isTest && file.condition.And(wanted).Possible() {
				return &declaration{in: name.in, name: name.name, at: file.declared[name.name]}
			}
		}
	}
	return nil
}

// shipsIn tells which of the user's own builds have a package-level name.
func (l *loader) shipsIn(p *gotool.Package, name string) builds.Condition {
	ships := builds.Never()
	for _, f := range l.declaring(p.Dir, name) {
		if !f.isTest && f.Name.Name == p.Name {
			ships = ships.Or(l.conditionOf(f).Shipped())
		}
	}
	return ships
}
