// Package signature finds each table's solver and verifier, and checks that
// their types make a table.
package signature

import (
	"fmt"
	"go/ast"
	"go/build/constraint"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/table"
)

// A Checked is a config's table with its functions found and its types checked.
type Checked struct {
	table.API
	Config        *config.Config
	Settings      *config.Table
	Layout        table.Layout // as asked for, or the only one that can serve
	Output        *gotool.Package
	Solver        *Func   // nil if the table is frozen
	Fallible      bool    // the solver also returns an error
	Source        *Source // nil if the table is over ranges
	TakesWholeKey bool    // the source's keys are not taken apart
	Levels        []Level // of a source with nested maps; otherwise nil
	Span          *Span   // nil unless the source lists spans
	Setup         *Call
	Verify        *Func
	Build         constraint.Expr // for its file; nil for none
}

// ID tells the table from all others in a build.
func (t *Checked) ID() string { return IDOf(t.Output, t.Name) }

// IDOf is the ID of the table with an output package and a name.
func IDOf(output *gotool.Package, name string) string { return output.ImportPath + "." + name }

// A Func is a solver, a verifier or a source.
type Func struct {
	Package *gotool.Package
	Name    string
	IsVar   bool
}

func (f Func) String() string { return f.Package.Name + "." + f.Name }

// Code returns what the answers come from: the solver, or the source of a frozen table.
func (t *Checked) Code() Func {
	if t.Solver != nil {
		return *t.Solver
	}
	return t.Source.Func
}

// Funcs returns the table's Code, and its verifier if it has one.
func (t *Checked) Funcs() []Func {
	if t.Verify == nil {
		return []Func{t.Code()}
	}
	return []Func{t.Code(), *t.Verify}
}

// KnownDomain returns the table's ranges, or nil if only running its source tells its keys.
func (t *Checked) KnownDomain() table.Domain {
	if t.Ranges == nil {
		return nil
	}
	return t.Ranges
}

// NameInFile is how the table's file refers to a top-level name of a package.
func (t *Checked) NameInFile(p *gotool.Package, ident string) table.Name {
	if p == t.Output {
		return table.Name{Ident: ident}
	}
	return table.Name{Path: p.ImportPath, Qualifier: p.Name, Ident: ident}
}

type evaluations map[ast.Expr]evaluation

// A report collects the mistakes in one table.
type report struct {
	table    string
	problems config.Problems
}

func (r *report) addf(at config.Place, format string, args ...any) {
	r.problems.Addf(at, "table %s: %s", r.table, fmt.Sprintf(format, args...))
}

// newTable has only what the config tells.
func (c *checker) newTable(settings *config.Table) *Checked {
	schema := table.Schema{Name: settings.Name, IgnoreCase: settings.IgnoreCase, Hex: settings.Hex}
	return &Checked{
		API:      table.API{Schema: schema, Ref: settings.Ref, NoCopy: settings.NoCopy},
		Config:   c.cfg,
		Settings: settings,
		Layout:   settings.Layout,
		Output:   c.output,
	}
}

// Check checks one of a config's tables. It returns nil if the table cannot be solved.
func (m *Module) Check(cfg *config.Config, settings *config.Table) (*Checked, config.Problems) {
	c := m.checkerOf(cfg)
	t := c.newTable(settings)
	r := &report{table: settings.Name}
	hasInputs := false
	p := c.readPrototype(t, r)
	if p != nil {
		converter := c.newConverter(t.Code().Package)
		hasInputs = c.checkInputs(t, p, converter, r)
		c.checkAnswer(t, p, converter, r)
	}
	if settings.Verify != nil {
		if err := c.checkVerifier(t, p); err != nil {
			r.addf(settings.Verify.At, "%v", err)
		}
	}
	if settings.Setup != nil {
		var err error
		if t.Setup, err = c.findCall(*settings.Setup); err != nil {
			r.addf(settings.Setup.At, "%v", err)
		}
	}
	c.checkLanguage(t, r)
	if len(r.problems) > 0 || !hasInputs {
		return nil, r.problems
	}
	t.Build = c.buildFor(t).Expr
	return t, nil
}
