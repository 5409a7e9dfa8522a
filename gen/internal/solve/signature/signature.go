// Package signature finds each table's solver and verifier, and checks that
// their types make a table. All that can be refused before solving is refused
// here.
package signature

import (
	"context"
	"fmt"
	"go/ast"
	"go/build/constraint"
	"slices"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/solve/gotool"
	"example.com/answertable/gen/internal/solve/stamp"
	"example.com/answertable/gen/internal/solve/unfilled"
	"example.com/answertable/gen/internal/solve/usercode"
	"example.com/answertable/gen/internal/table"
)

// A Checked is a config's table with its functions found and its types checked.
type Checked struct {
	table.API
	Ranges        table.Box // nil if only running Source tells its keys
	Config        *config.Config
	Settings      *config.Table
	Layout        table.Layout // as asked for, or the only one that can serve
	Output        *gotool.Package
	Solver        *Func   // nil if the table is frozen
	Fallible      bool    // the solver also returns an error
	Source        *Source // nil if the table is over ranges
	TakesWholeKey bool    // the source's keys are not taken apart
	Setup         *Call
	Verify        *Func
	Build         constraint.Expr // for its file; nil for none

	// The rest comes from what the table reaches.
	Guards []table.Guard
	// VerifierLooksUp has the IDs of the tables that its verifier may look up.
	VerifierLooksUp []string
	// Registrars are the packages whose start-up uses a variable of the table's, and that its code does
	// not import.
	Registrars []*gotool.Package
	// Unfilled and UnfilledForKeys are what its code, and the source of its keys, may find empty.
	Unfilled, UnfilledForKeys []unfilled.Variable
	FollowsWidth              []string    // what makes its answers go with WordBits, unless its config has a build
	RangesOverMap             bool        // the code of its source does, so two reads may agree by chance
	WordBits                  int         // where it is solved
	Stamp                     *stamp.Code // nil if its file has none
	CacheKey                  stamp.Code  // with cache = true
	Unicode                   string      // the toolchain's version, if package unicode is reached
}

// ID tells the table from all others in a build.
func (t *Checked) ID() string { return t.Output.ImportPath + "." + t.Name }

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

// Search is the same for frozen tables that one process can read, with no more of the user's code run than
// for any one of them. They also need the same packages.
func (t *Checked) Search() string {
	start := t.Source.Package.ImportPath
	if t.Source.IsCalled {
		start += " " + t.Settings.Source.Call()
	}
	setup := ""
	if t.Setup != nil {
		setup = t.Setup.ID()
	}
	return fmt.Sprintf("%q %q %q", t.Config.Path, setup, start)
}

// Funcs returns the table's Code, and its verifier if it has one.
func (t *Checked) Funcs() []Func {
	if t.Verify == nil {
		return []Func{t.Code()}
	}
	return []Func{t.Code(), *t.Verify}
}

// Preparation returns what must run before any of the table's code: its setup, and the start-up of its
// registrars, which have no names.
func (t *Checked) Preparation() []Func {
	var funcs []Func
	if t.Setup != nil {
		funcs = append(funcs, t.Setup.Func)
	}
	for _, p := range t.Registrars {
		funcs = append(funcs, Func{Package: p})
	}
	return funcs
}

// AllFuncs is Funcs with the source of listed keys, and the Preparation.
func (t *Checked) AllFuncs() []Func {
	all := t.Funcs()
	if t.Origin == table.ListedKeys {
		all = append(all, t.Source.Func)
	}
	return append(all, t.Preparation()...)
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

// A Result is what Check found.
type Result struct {
	Tables    []*Checked // those without a mistake
	LeftAlone []*LeftAlone
	Problems  config.Problems
	// Declared holds the top-level names of each output package, generated or not.
	Declared map[*gotool.Package]map[string]bool
}

// Check checks the tables of several configs, which may use each other's
// constants. In graph, their generated files must be empty. fresh has the files that the run has
// generated in other modules. An error means that the packages could not be read at all.
func Check(
	ctx context.Context, files *usercode.Files, configs []*config.Config, graph gotool.Graph, fresh gotool.Overlay,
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
	m.stamper = stamp.New(m.Index, m.finder, fresh)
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
			if err := c.addTable(ctx, &result, settings); err != nil {
				return Result{}, err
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

// addTable adds a table to a result, or else its problems, or that it is left alone.
func (c *checker) addTable(ctx context.Context, result *Result, settings *config.Table) (err error) {
	if alone := c.leaveAlone(settings); alone != nil {
		alone.Stamp, err = c.stamper.Of(ctx, c.reaching[settings])
		result.LeftAlone = append(result.LeftAlone, alone)
		return err
	}
	t, problems := c.table(settings)
	result.Problems = append(result.Problems, problems...)
	if t == nil {
		return nil
	}
	result.Tables = append(result.Tables, t)
	return c.addStamps(ctx, t)
}

// addStamps hashes the code of a table whose file has a stamp.
func (c *checker) addStamps(ctx context.Context, t *Checked) error {
	if !t.Settings.Cache && !c.mayBeLeftAlone(t.Settings) {
		return nil
	}
	code, err := c.stamper.Of(ctx, c.reaching[t.Settings])
	if t.FollowsWidth != nil {
		code = code.OnWordsOf(t.WordBits)
	}
	t.Stamp = &code
	if err == nil && t.Settings.Cache {
		t.CacheKey, err = c.stamper.OfEachAnswer(ctx, c.reaching[t.Settings])
	}
	return err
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

// table checks one table. It returns nil if the table cannot be solved.
func (c *checker) table(settings *config.Table) (*Checked, config.Problems) {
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
	c.checkReach(t, r)
	if len(r.problems) > 0 {
		return nil, r.problems
	}
	return t, nil
}
