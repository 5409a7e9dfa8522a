// Package signature finds each table's solver and verifier, and checks that
// their types make a table. All that can be refused before solving is refused
// here.
package signature

import (
	"cmp"
	"context"
	"fmt"
	"go/ast"
	"go/build/constraint"
	"slices"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/solve/gotool"
	"example.com/answertable/gen/internal/solve/usercode"
	"example.com/answertable/gen/internal/table"
)

// A Table is a config's table with its functions found and its types checked.
type Table struct {
	table.API
	Ranges         table.Box // nil if only running Source tells its keys
	Config         *config.Config
	Settings       *config.Table
	Layout         table.Layout // as asked for, or the only one that can serve
	Output         *gotool.Package
	Solver         *Func // nil if the table is frozen
	Fallible       bool  // the solver also returns an error
	Source         *Func // nil if the table is over ranges
	KeysHaveNoInit bool  // the source's package runs nothing at start-up, so it cannot change the answers
	TakesWholeKey  bool  // the source's keys are not taken apart
	Verify         *Func
	Build          constraint.Expr // for its file; nil for none

	// The rest comes from what the table reaches.
	Guards  []table.Guard
	Varying []string // what can differ between builds, unless the config has settled that
	Unicode string   // the toolchain's version, if package unicode is reached
}

// ID tells the table from all others in a build.
func (t *Table) ID() string { return t.Output.ImportPath + "." + t.Name }

// A Func is a solver, a verifier or a source.
type Func struct {
	Package *gotool.Package
	Name    string
	IsVar   bool
}

func (f Func) String() string { return f.Package.Name + "." + f.Name }

// Code returns what the answers come from: the solver, or the source of a frozen table.
func (t *Table) Code() Func { return *cmp.Or(t.Solver, t.Source) }

// Funcs returns the table's Code, and its verifier if it has one.
func (t *Table) Funcs() []Func {
	if t.Verify == nil {
		return []Func{t.Code()}
	}
	return []Func{t.Code(), *t.Verify}
}

// AllFuncs is Funcs with the source of listed keys.
func (t *Table) AllFuncs() []Func {
	if t.Origin != table.ListedKeys {
		return t.Funcs()
	}
	return append(t.Funcs(), *t.Source)
}

// KnownDomain returns the table's ranges, or nil if only running its source tells its keys.
func (t *Table) KnownDomain() table.Domain {
	if t.Ranges == nil {
		return nil
	}
	return t.Ranges
}

// NameInFile is how the table's file refers to a top-level name of a package.
func (t *Table) NameInFile(p *gotool.Package, ident string) table.Name {
	if p == t.Output {
		return table.Name{Ident: ident}
	}
	return table.Name{Path: p.ImportPath, Qualifier: p.Name, Ident: ident}
}

// A Result is what Check found.
type Result struct {
	Tables    []*Table // those without a mistake
	LeftAlone []*LeftAlone
	Problems  config.Problems
	// Declared holds the top-level names of each output package, generated or not.
	Declared map[*gotool.Package]map[string]bool
}

// Check checks the tables of several configs, which may use each other's
// constants. In graph, their generated files must be empty. An error means that
// the packages could not be read at all.
func Check(
	ctx context.Context, files *usercode.Files, configs []*config.Config, graph gotool.Graph,
) (result Result, err error) {
	outputs := map[*config.Config]*gotool.Package{}
	for _, cfg := range configs {
		output, err := graph.Find(cfg.Output)
		if err != nil {
			result.Problems.Addf(cfg.OutputAt, "the output directory cannot be a Go package: %v; "+
				"set output to another", err)
			continue
		}
		outputs[cfg] = output
	}
	m := newModule(files, graph, configs, outputs)
	if slices.ContainsFunc(configs, hasConstraint) {
		if m.build, err = files.Tool.SolverBuild(ctx); err != nil {
			return Result{}, err
		}
	}
	var checkers []*checker
	for _, cfg := range configs {
		if outputs[cfg] != nil {
			checkers = append(checkers, m.newChecker(cfg, outputs[cfg]))
		}
	}
	// An answer's type may use a range constant, as in [RowMaxN]int, so all the
	// ranges are read first.
	constants := usercode.Constants{}
	for _, c := range checkers {
		for _, settings := range c.cfg.Tables {
			c.addRanges(constants, settings)
		}
	}
	m.Declare(constants)
	for _, c := range checkers {
		for _, settings := range c.cfg.Tables {
			t, problems := c.table(settings)
			if alone := c.leaveAlone(settings, t != nil); alone != nil {
				result.LeftAlone = append(result.LeftAlone, alone)
				continue
			}
			result.Problems = append(result.Problems, problems...)
			if t != nil {
				result.Tables = append(result.Tables, t)
			}
		}
	}
	if m.Unreadable != nil {
		return Result{}, m.Unreadable // the problems follow from it
	}
	declared, collisions := checkNames(checkers, result.Tables)
	result.Declared = declared
	result.Problems = append(result.Problems, collisions...)
	return result, nil
}

func hasConstraint(cfg *config.Config) bool {
	return slices.ContainsFunc(cfg.Tables, func(t *config.Table) bool { return t.Build != nil })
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
func (c *checker) newTable(settings *config.Table) *Table {
	schema := table.Schema{Name: settings.Name, IgnoreCase: settings.IgnoreCase, Hex: settings.Hex}
	return &Table{
		API:      table.API{Schema: schema, Ref: settings.Ref, NoCopy: settings.NoCopy},
		Config:   c.cfg,
		Settings: settings,
		Layout:   settings.Layout,
		Output:   c.output,
	}
}

// table checks one table. It returns nil if the table cannot be solved.
func (c *checker) table(settings *config.Table) (*Table, config.Problems) {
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
	c.checkLanguage(t, r)
	if len(r.problems) > 0 || !hasInputs {
		return nil, r.problems
	}
	t.Build = c.buildFor(t).Expr
	t.KeysHaveNoInit = t.Origin == table.ListedKeys && c.hasNoInit(t.Source.Package)
	reached := c.finder.Of(c.reaching[settings])
	t.Guards = c.guardsFor(t, reached)
	if v := c.judge.Of(c.reaching[settings]); !settings.HasBuild {
		t.Varying = slices.Concat(v.Constrained, v.Width)
	}
	t.Unicode = c.unicodeVersion(reached)
	return t, nil
}
