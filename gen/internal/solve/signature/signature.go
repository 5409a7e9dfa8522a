// Package signature finds each table's solver and verifier, and checks that
// their types make a table. All that can be refused before solving is refused
// here.
package signature

import (
	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/solve/gotool"
	"example.com/answertable/gen/internal/table"
)

// A Table is a config's table with its functions found and its types checked.
type Table struct {
	Config   *config.Table
	Schema   table.Schema
	Solver   Func
	Fallible bool // the solver also returns an error
	Verify   *Func
}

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

// Check returns the config's tables, and adds every mistake to cfg.Problems.
// The graph must have been listed with out.Overlay. An error means that the
// packages could not be read at all.
func Check(cfg *config.Config, out *Output, graph gotool.Graph) ([]*Table, error) {
	var err error
	if out.Package, err = graph.Find(cfg.Output); err != nil {
		cfg.Problems.Addf(cfg.OutputAt, "the output directory cannot be a Go package: %v; set output to another", err)
		return nil, nil
	}
	c := &checker{cfg: cfg, out: out, graph: graph}
	c.loader = newLoader(cfg, out, graph)
	// An answer's type may use a range constant, as in [RowMaxN]int, and some
	// of those are known only once the parameters have been read.
	if c.declareDefaultRanges() {
		c.loader.forgetSources()
	}
	var tables []*Table
	known := len(cfg.Problems)
	for _, t := range cfg.Tables {
		if checked, ok := c.table(t); ok {
			tables = append(tables, checked)
		}
	}
	if c.loader.unreadable != nil {
		cfg.Problems = cfg.Problems[:known] // the rest follow from it
		return nil, c.loader.unreadable
	}
	c.checkNames(tables)
	return tables, nil
}

type checker struct {
	cfg    *config.Config
	out    *Output
	graph  gotool.Graph
	loader *loader
}

func (c *checker) table(t *config.Table) (*Table, bool) {
	before := len(c.cfg.Problems)
	checked := &Table{Config: t, Schema: table.Schema{Name: t.Name}}
	solver, solverType, err := c.find(t.Solver)
	if err != nil {
		c.cfg.Problems.Addf(t.Solver.At, "table %s: %v", t.Name, err)
	} else {
		checked.Solver = solver
		c.checkSolver(checked, solverType)
	}
	if t.Verify != nil {
		verify, verifyType, err := c.find(*t.Verify)
		if err == nil && checked.Schema.Answer != nil {
			err = checkVerifier(verify, verifyType, solverType)
		}
		if err != nil {
			c.cfg.Problems.Addf(t.Verify.At, "table %s: %v", t.Name, err)
		}
		checked.Verify = &verify
	}
	if len(c.cfg.Problems) > before || len(checked.Schema.Inputs) == 0 {
		return nil, false
	}
	if Host(checked.Funcs()) == nil {
		c.cfg.Problems.Addf(t.Verify.At, "table %s: no program can import both %s and %s; move the verifier next to the solver",
			t.Name, solver.Package.ImportPath, checked.Verify.Package.ImportPath)
	}
	return checked, true
}
