package signature

import (
	"go/version"
	"slices"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/usercode"
	"example.com/answertable/gen/internal/inspect/varying"
)

// A Module is the user's code, as the configs of one run share it.
type Module struct {
	*usercode.Index
	*usercode.Types
	Values *varying.Values

	checkers []*checker
}

// A checker checks the tables of one config.
type checker struct {
	*Module
	cfg       *config.Config
	output    *gotool.Package
	evaluated evaluations
}

// NewModule reads what the tables of several configs share, since they may use each other's constants. In
// graph, their generated files must be empty.
func NewModule(files *usercode.Files, graph gotool.Graph, configs []*config.Config) (*Module, config.Problems) {
	var problems config.Problems
	m := new(Module)
	oldest := ""
	for _, cfg := range configs {
		output, err := graph.Find(cfg.Output)
		if err != nil {
			problems.Addf(cfg.OutputAt, "the output directory cannot be a Go package: %v; set output to another", err)
			continue
		}
		m.checkers = append(m.checkers, &checker{Module: m, cfg: cfg, output: output, evaluated: evaluations{}})
		if language := output.Module.Language(); oldest == "" || version.Compare(language, oldest) < 0 {
			oldest = language
		}
	}

	var named []*gotool.Package
	for _, pattern := range Patterns(configs) {
		if p, err := graph.Find(pattern); err == nil && p.IsLocal() {
			named = append(named, p)
		}
	}
	files.ParseAhead(graph)
	m.Index = usercode.NewIndex(files, graph, oldest)
	m.Types = usercode.NewTypes(files, graph, named)
	m.Values = varying.NewValues(m.Index)
	m.declareRanges()
	return m, problems
}

// declareRanges puts every table's range constants into scope, since an answer's type may use one, as in
// [RowMaxN]int.
func (m *Module) declareRanges() {
	constants := usercode.Constants{}
	for _, c := range m.checkers {
		for _, settings := range c.cfg.Tables {
			if settings.Source != nil {
				*settings.Source = m.meaningOf(c.cfg, *settings.Source)
			}
			c.addRanges(constants, settings)
		}
	}
	m.Declare(constants)
}

// OutputOf returns a config's output package, or nil if it can have none.
func (m *Module) OutputOf(cfg *config.Config) *gotool.Package {
	if c := m.checkerOf(cfg); c != nil {
		return c.output
	}
	return nil
}

func (m *Module) checkerOf(cfg *config.Config) *checker {
	for _, c := range m.checkers {
		if c.cfg == cfg {
			return c
		}
	}
	return nil
}

// meaningOf returns the first reading of a source whose name is declared, or else the first of all.
func (m *Module) meaningOf(cfg *config.Config, source config.Func) config.Func {
	if len(source.Others) == 0 {
		return source
	}
	isBuilt := func(f *usercode.File) bool { return !f.IsTest }
	for _, reading := range append([]config.Func{source}, source.Others...) {
		p, _ := m.Graph.Find(cfg.PackageOf(reading))
		if p != nil && p.Dir != "" && slices.ContainsFunc(m.Declaring(p.Dir, reading.Name), isBuilt) {
			return reading
		}
	}
	return source
}
