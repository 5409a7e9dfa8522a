// Package signature finds each table's solver and verifier, and checks that
// their types make a table. All that can be refused before solving is refused
// here.
package signature

import (
	"fmt"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/solve/gotool"
	"example.com/answertable/gen/internal/table"
)

// A Table is a config's table with its functions found and its types checked.
type Table struct {
	table.API
	Domain   table.Domain
	Config   *config.Config
	Settings *config.Table
	Output   *gotool.Package
	Solver   Func
	Fallible bool // the solver also returns an error
	Verify   *Func
}

// ID tells the table from all others in a build.
func (t *Table) ID() string { return t.Output.ImportPath + "." + t.Name }

// A Func is a solver or a verifier.
type Func struct {
	Package *gotool.Package
	Name    string
}

func (f Func) String() string { return f.Package.Name + "." + f.Name }

// Funcs returns the solver, and the verifier if there is one.
func (t *Table) Funcs() []Func {
	if t.Verify == nil {
		return []Func{t.Solver}
	}
	return []Func{t.Solver, *t.Verify}
}

// A Result is what Check found.
type Result struct {
	Tables   []*Table // those without a mistake
	Problems config.Problems
	// Declared holds the top-level names of each output package, generated or not.
	Declared map[*gotool.Package]map[string]bool
}

// Check checks the tables of several configs, which may use each other's
// constants. In graph, their generated files must be empty. An error means that
// the packages could not be read at all.
func (c *Code) Check(configs []*config.Config, graph gotool.Graph) (Result, error) {
	var result Result
	l := newLoader(c, graph, configs)
	var checkers []*checker
	for _, cfg := range configs {
		output, err := graph.Find(cfg.Output)
		if err != nil {
			result.Problems.Addf(cfg.OutputAt, "the output directory cannot be a Go package: %v; set output to another", err)
			continue
		}
		checkers = append(checkers, &checker{l, cfg, output})
	}
	// An answer's type may use a range constant, as in [RowMaxN]int, so all the
	// ranges are read first.
	constants := rangeConstants{}
	for _, c := range checkers {
		for _, settings := range c.cfg.Tables {
			inputs, box := c.ranges(settings)
			constants.add(c.output, table.Schema{Name: settings.Name, Inputs: inputs}, box)
		}
	}
	l.declare(constants)
	for _, c := range checkers {
		for _, settings := range c.cfg.Tables {
			t, problems := c.table(settings)
			if result.Problems = append(result.Problems, problems...); t != nil {
				result.Tables = append(result.Tables, t)
			}
		}
	}
	if l.unreadable != nil {
		return Result{}, l.unreadable // the problems follow from it
	}
	declared, collisions := checkNames(checkers, result.Tables)
	result.Declared, result.Problems = declared, append(result.Problems, collisions...)
	return result, nil
}

// A checker checks the tables of one config.
type checker struct {
	*loader
	cfg    *config.Config
	output *gotool.Package
}

// A report collects the mistakes in one table.
type report struct {
	table    string
	problems config.Problems
}

func (r *report) addf(at config.Place, format string, args ...any) {
	r.problems.Addf(at, "table %s: %s", r.table, fmt.Sprintf(format, args...))
}

// table returns nil if the table cannot be solved.
func (c *checker) table(settings *config.Table) (*Table, config.Problems) {
	r := &report{table: settings.Name}
	t := &Table{API: table.API{Schema: table.Schema{Name: settings.Name}, Outside: settings.Outside}, Config: c.cfg, Settings: settings, Output: c.output}
	solver, solverType, err := c.findFunc(settings.Solver)
	if err != nil {
		r.addf(settings.Solver.At, "%v", err)
	} else {
		t.Solver = solver
		c.checkSolver(t, solverType, r)
	}
	if settings.Verify != nil {
		verify, verifyType, err := c.findFunc(*settings.Verify)
		if err == nil && t.Answer != nil {
			err = checkVerifier(verify, verifyType, solverType)
		}
		if err != nil {
			r.addf(settings.Verify.At, "%v", err)
		}
		t.Verify = &verify
	}
	if len(r.problems) > 0 || t.Domain == nil {
		return nil, r.problems
	}
	if Host(t.Funcs()) == nil {
		r.addf(settings.Verify.At, "no program can import both %s and %s; move the verifier next to the solver",
			solver.Package.ImportPath, t.Verify.Package.ImportPath)
		return nil, r.problems
	}
	return t, nil
}
