package reach

import (
	"go/ast"
	"go/types"
	"slices"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/usercode"
	"example.com/answertable/gen/internal/table/naming"
)

// A Subject is a config's table, as a walk starts from it.
type Subject struct {
	Config   *config.Config
	Settings *config.Table
	Output   *gotool.Package

	inSettings []usercode.Name // in its ranges and params
	verifier   usercode.Name
	packages   []*gotool.Package // whose start-up is part of its program
}

// Name is that of the table's accessor.
func (t *Subject) Name() usercode.Name { return usercode.Name{In: t.Output, Ident: t.Settings.Name} }

// InSettings lists what the table's ranges and params may name.
func (t *Subject) InSettings() []usercode.Name { return t.inSettings }

// Packages lists its output package, and those of its code.
func (t *Subject) Packages() []*gotool.Package { return t.packages }

// Add makes a table known, so that lookups of it are followed. It must come before any reach is asked for.
func (f *Finder) Add(cfg *config.Config, settings *config.Table, output *gotool.Package) *Subject {
	t := &Subject{Config: cfg, Settings: settings, Output: output, packages: []*gotool.Package{output}}
	for _, function := range settings.Funcs() {
		if name, ok := f.Named(cfg, function); ok {
			f.named[name] = true
			t.packages = append(t.packages, name.In)
		}
	}
	t.verifier, _ = f.Named(cfg, settings.Verify)

	scope := []*gotool.Package{output}
	if code, ok := f.Named(cfg, settings.Code()); ok {
		scope = append(scope, code.In)
	}
	for _, expr := range settings.Expressions() {
		t.inSettings = append(t.inSettings, f.namesIn(expr, scope)...)
	}
	f.tables[t.Name()] = t
	return t
}

// IsUnaffected reports whether a table's config says that a name does not change its answers.
func (f *Finder) IsUnaffected(t *Subject, name usercode.Name) bool {
	return slices.ContainsFunc(t.Settings.UnaffectedBy, func(listed config.Func) bool {
		meant, _ := f.Named(t.Config, &listed)
		return meant == name
	})
}

// Named returns what one of a config's keys names. It fails for one that is nil, or has no package.
func (f *Finder) Named(cfg *config.Config, function *config.Func) (usercode.Name, bool) {
	if function == nil {
		return usercode.Name{}, false
	}
	p, _ := f.units.Graph.Find(cfg.PackageOf(*function))
	if p == nil || p.Dir == "" {
		return usercode.Name{}, false
	}
	return usercode.Name{In: p, Ident: function.Name}, true
}

// namesIn lists all that the names in a range or a type may stand for, in some packages.
func (f *Finder) namesIn(expr ast.Expr, scope []*gotool.Package) []usercode.Name {
	var names []usercode.Name
	for _, name := range config.OuterNames(expr) {
		if selector, ok := name.(*ast.SelectorExpr); ok {
			if p := f.units.Qualified(types.ExprString(selector.X), scope); p != nil {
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
		isUsers := slices.ContainsFunc(f.units.Lookup(name), func(d *usercode.Declaration) bool {
			return !f.units.IsConstrained(d.File)
		})
		if !isUsers {
			return t
		}
	}
	return nil
}
