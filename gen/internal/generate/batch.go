package generate

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/planning"
	"example.com/answertable/gen/internal/inspect/signature"
	"example.com/answertable/gen/internal/inspect/usercode"
	"example.com/answertable/gen/internal/table/naming"
)

// A batch is the chosen configs of one module, with every other config whose tables
// their solvers could look up. It has passed every check that needs no solving.
type batch struct {
	outline
	planning.Result
	tool  *gotool.Tool
	graph gotool.Graph
	fresh gotool.Overlay // the files that the run has generated in other modules

	// otherMistakes are in configs that were not chosen. They matter only if the
	// code needs a table that they spoil.
	otherMistakes error
}

// newBatch lists the packages that the configs need. Those may have configs of their
// own, which need more packages, so it starts again until it finds no new config.
func newBatch(ctx context.Context, tool *gotool.Tool, chosen []*config.Config, fresh gotool.Overlay) (*batch, error) {
	reached := area{modules: []string{tool.Root}}
	for _, cfg := range chosen {
		reached.packages = append(reached.packages, cfg.Output)
	}
	search := moduleSearch{}
	others, err := findNeighbours(chosen, reached, search)
	if err != nil {
		return nil, err
	}
	for {
		d := newOutline(tool, chosen, others, fresh)
		// A mistake in a config may be why a later step fails, so it is reported instead.
		mistakes := d.problems.In(chosen...).Err()
		graph, err := tool.List(ctx, d.blank, signature.Patterns(d.configs))
		if err != nil {
			return nil, cmp.Or(mistakes, err)
		}
		reached = reached.with(graph)
		wider, err := findNeighbours(chosen, reached, search)
		if err != nil {
			return nil, cmp.Or(mistakes, err)
		}
		if wider.size() > others.size() {
			others = wider
			continue
		}

		checked, err := planning.Make(ctx, d.files, d.configs, graph)
		problems := slices.Concat(d.problems, checked.Problems)
		if problems.In(chosen...) != nil { // so that one report has all that is wrong
			problems = append(problems, refusalsOf(checked.Tables)...)
		}
		if err := cmp.Or(problems.In(chosen...).Err(), err); err != nil {
			return nil, err
		}
		otherMistakes := errors.Join(append(others.unreadable, problems.Err())...)
		return &batch{
			outline: d, Result: checked, tool: tool, graph: graph, fresh: fresh, otherMistakes: otherMistakes,
		}, nil
	}
}

func refusalsOf(tables []*planning.Plan) (all config.Problems) {
	for _, t := range tables {
		all = append(all, t.Refusal...)
	}
	return all
}

// An outline is what is known of a batch before the go command is asked.
type outline struct {
	// configs are those worth checking. The chosen ones come last, so that a collision
	// of names is reported there.
	configs []*config.Config
	claims  map[*config.Config]*claims
	files   *usercode.Files
	// blank empties or hides every generated file, so that neither old answers nor
	// conflict markers matter. It has the fresh files of modules that are solved already.
	blank    gotool.Overlay
	problems config.Problems
}

func newOutline(tool *gotool.Tool, chosen []*config.Config, others neighbours, fresh gotool.Overlay) outline {
	all := claimAll(chosen, others.configs)
	hidden := slices.Concat(others.hidden, all.orphanPaths(), all.dataPaths())
	d := outline{
		claims:   all.claims,
		files:    usercode.NewFiles(tool, slices.Concat(hidden, all.goFilePaths())),
		blank:    maps.Clone(fresh),
		problems: all.problems,
	}
	for _, path := range hidden {
		d.blank[path] = nil
	}
	for _, cfg := range slices.Backward(all.configs) {
		name, problems := signature.PackageName(d.files, cfg, all.configs)
		d.problems = append(d.problems, problems...)
		for _, t := range all.claims[cfg].tables {
			d.blank[goFilePath(cfg, t.Name)] = []byte("package " + cmp.Or(name, "unnamed") + "\n")
		}
		if name != "" && len(cfg.Tables) > 0 {
			d.configs = append(d.configs, cfg)
		}
	}
	return d
}

// tablesOf returns a config's tables, or only the named ones if there are any.
func (p *batch) tablesOf(cfg *config.Config, named []string) []*planning.Plan {
	var tables []*planning.Plan
	for _, t := range p.Tables {
		if t.Config == cfg && (len(named) == 0 || slices.Contains(named, t.Name)) {
			tables = append(tables, t)
		}
	}
	return tables
}

// orphans returns the files that a config should remove. Where tables are named,
// those are only the data files that they leave behind.
func (p *batch) orphans(cfg *config.Config, named []string) []string {
	var orphans []string
	for _, name := range p.claims[cfg].orphans {
		isLeftByNamed := slices.ContainsFunc(named, func(table string) bool { return name == naming.DataFile(table) })
		if (len(named) == 0 || isLeftByNamed) && !p.isTakenOver(cfg, name) && !p.isLeftAlone(cfg, name) {
			orphans = append(orphans, name)
		}
	}
	return orphans
}

// isTakenOver reports whether another config is about to write one of cfg's files.
func (p *batch) isTakenOver(cfg *config.Config, name string) bool {
	return slices.ContainsFunc(p.Tables, func(t *planning.Plan) bool {
		sharesDir := t.Config != cfg && t.Config.Output == cfg.Output
		return sharesDir && (name == naming.File(t.Name) || name == naming.DataFile(t.Name))
	})
}
