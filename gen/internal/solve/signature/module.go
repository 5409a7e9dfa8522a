package signature

import (
	"go/constant"
	"go/types"
	"go/version"
	"slices"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/solve/gotool"
	"example.com/answertable/gen/internal/solve/reach"
	"example.com/answertable/gen/internal/solve/stamp"
	"example.com/answertable/gen/internal/solve/unfilled"
	"example.com/answertable/gen/internal/solve/usercode"
	"example.com/answertable/gen/internal/solve/varying"
)

// A module is the user's code, as the configs of one run share it.
type module struct {
	*usercode.Index
	*usercode.Types
	finder   *reach.Finder
	judge    *varying.Judge
	unfilled *unfilled.Finder
	stamper  *stamp.Stamper
	reaching map[*config.Table]*reach.Subject
	build    gotool.Build // the solver's; unset unless some table has a constraint
}

func newModule(
	files *usercode.Files, graph gotool.Graph, configs []*config.Config, outputs map[*config.Config]*gotool.Package,
) *module {
	files.ParseAhead(graph)
	var named []*gotool.Package
	for _, pattern := range Patterns(configs) {
		if p, err := graph.Find(pattern); err == nil && p.IsLocal() {
			named = append(named, p)
		}
	}
	oldest := ""
	for _, output := range outputs {
		if language := output.Module.Language(); oldest == "" || version.Compare(language, oldest) < 0 {
			oldest = language
		}
	}
	m := &module{
		Index:    usercode.NewIndex(files, graph, oldest),
		Types:    usercode.NewTypes(files, graph, named),
		reaching: map[*config.Table]*reach.Subject{},
	}
	m.finder = reach.NewFinder(m.Index)
	m.judge = varying.NewJudge(m.Index, m.Types, m.finder)
	m.unfilled = unfilled.NewFinder(m.Index, m.Types)
	return m
}

// A checker checks the tables of one config.
type checker struct {
	*module
	cfg       *config.Config
	output    *gotool.Package
	evaluated evaluations
}

// newChecker also makes the config's tables known to the others.
func (m *module) newChecker(cfg *config.Config, output *gotool.Package) *checker {
	for _, settings := range cfg.Tables {
		if settings.Source != nil {
			*settings.Source = m.meaningOf(cfg, *settings.Source)
		}
		m.reaching[settings] = m.finder.Add(cfg, settings, output)
	}
	return &checker{module: m, cfg: cfg, output: output, evaluated: evaluations{}}
}

// meaningOf returns the first reading of a source whose name is declared, or else the first of all.
func (m *module) meaningOf(cfg *config.Config, source config.Func) config.Func {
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

// unicodeVersion is the toolchain's, if package unicode is reached, and otherwise "".
func (m *module) unicodeVersion(r *reach.Reach) string {
	if !slices.ContainsFunc(r.Foreign, func(name usercode.Name) bool { return name.In.ImportPath == "unicode" }) {
		return ""
	}
	if version, ok := m.Load(m.Graph["unicode"]).Scope().Lookup("Version").(*types.Const); ok {
		return constant.StringVal(version.Val())
	}
	return ""
}
