package reach

import (
	"go/ast"
	"go/parser"
	"go/types"
	"slices"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/usercode"
	"example.com/answertable/gen/internal/table/naming"
)

// A Subject is a config's table, with the names that its reach starts from.
type Subject struct {
	Config   *config.Config
	Settings *config.Table
	Output   *gotool.Package
	Roots    []usercode.Name
	Verifier []usercode.Name // if it has one, which cannot change the answers
}

// Name is that of the table's accessor.
func (t *Subject) Name() usercode.Name { return usercode.Name{In: t.Output, Ident: t.Settings.Name} }

// Packages lists those whose start-up may add to what the table holds: its output package, and those
// of its code.
func (t *Subject) Packages() []*gotool.Package {
	packages := []*gotool.Package{t.Output}
	for _, name := range slices.Concat(t.Roots, t.Verifier) {
		packages = append(packages, name.In)
	}
	return packages
}

// Add makes a table known, so that lookups of it are followed. It must come before any reach is asked for.
func (f *Finder) Add(cfg *config.Config, settings *config.Table, output *gotool.Package) *Subject {
	t := &Subject{Config: cfg, Settings: settings, Output: output}
	t.Roots = f.Named(cfg, settings.Solver, settings.Source, settings.Setup)
	t.Verifier = f.Named(cfg, settings.Verify)
	scope := []*gotool.Package{output}
	for _, code := range f.Named(cfg, settings.Code()) {
		scope = append(scope, code.In)
	}
	for _, expr := range settings.Expressions() {
		t.Roots = append(t.Roots, f.namesIn(expr, scope)...)
	}
	f.tables[t.Name()] = t
	return t
}

// Named finds what some of a config's keys name. It passes over those that are nil, or have no package.
func (f *Finder) Named(cfg *config.Config, funcs ...*config.Func) []usercode.Name {
	var names []usercode.Name
	for _, m := range f.Mentions(cfg, funcs...) {
		names = append(names, m.Names...)
	}
	return names
}

// Mentions is Named with the fields and methods too. A call is read as if it stood in the file that
// declares its function.
func (f *Finder) Mentions(cfg *config.Config, funcs ...*config.Func) []*usercode.Mentions {
	var all []*usercode.Mentions
	for _, function := range funcs {
		if function == nil {
			continue
		}
		p, _ := f.index.Graph.Find(cfg.PackageOf(*function))
		if p == nil || p.Dir == "" {
			continue
		}
		name := usercode.Name{In: p, Ident: function.Name}
		own := &usercode.Mentions{Names: []usercode.Name{name}, Selected: map[string]bool{}}
		for _, field := range function.Fields {
			own.Selected[field] = true
		}
		all = append(all, own)
		if function.Args == "" {
			continue
		}
		call, _ := parser.ParseExpr(function.Call()) // the config has checked it
		for _, d := range f.index.Lookup(name) {
			all = append(all, f.index.MentionsIn(p, d.File, call))
		}
	}
	return all
}

// namesIn lists all that the names in a range or a type may stand for, in some packages.
func (f *Finder) namesIn(expr ast.Expr, scope []*gotool.Package) []usercode.Name {
	var names []usercode.Name
	for _, name := range config.OuterNames(expr) {
		if selector, ok := name.(*ast.SelectorExpr); ok {
			if p := f.index.Qualified(types.ExprString(selector.X), scope); p != nil {
				names = append(names, usercode.Name{In: p, Ident: selector.Sel.Name})
			}
			continue
		}
		for _, p := range scope {
			names = append(names, usercode.Name{In: p, Ident: types.ExprString(name)})
		}
	}
	return names
}

// TableBehind returns the table whose file may declare a name, or nil.
func (f *Finder) TableBehind(name usercode.Name) *Subject {
	for _, table := range naming.PossibleTables(name.Ident) {
		t := f.tables[usercode.Name{In: name.In, Ident: table}]
		if t == nil {
			continue
		}
		// The user may declare a name that only looks like a generated one.
		isUsers := slices.ContainsFunc(f.index.Lookup(name), func(d *usercode.Declaration) bool {
			return !f.index.IsConstrained(d.File)
		})
		if !isUsers {
			return t
		}
	}
	return nil
}
