package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/planning"
	"example.com/answertable/gen/internal/inspect/signature"
	"example.com/answertable/gen/internal/table"
)

// A program is one driver, which is built again as the tables in it change.
type program struct {
	tasks    []task // that main links
	arch     string // empty for the host's
	onDemand []*planning.Plan
	early    bool // on demand during initialisation too

	// importsDriver is set where stubs may need the driver during initialisation. Their packages then import
	// it, which can change the order in which packages start.
	importsDriver bool

	needs      map[*planning.Plan]bool // looked up so far
	builtIn    map[*planning.Plan]*Files
	executable string
	isOutdated bool
}

// A task is to solve or freeze a table, or to list its keys.
type task struct {
	*planning.Plan
	listing bool
}

// tasksOf returns what it takes to solve tables, in order.
func tasksOf(tables ...*planning.Plan) (tasks []task) {
	for _, t := range tables {
		if t.Origin == table.ListedKeys {
			tasks = append(tasks, task{t, true})
		}
		tasks = append(tasks, task{t, false})
	}
	return tasks
}

// funcs returns the user's code that tasks call.
func funcs(tasks ...task) (funcs []signature.Func) {
	for _, t := range tasks {
		if t.listing {
			funcs = append(funcs, t.Source.Func)
		} else {
			funcs = append(funcs, t.Funcs()...)
		}
	}
	return funcs
}

// linkedFuncs returns the user's code whose packages the programs of tasks have. That is
// all of each table's, so that its keys and its answers come after the same init functions.
func linkedFuncs(tasks ...task) []signature.Func {
	var linked []signature.Func
	for _, t := range tasks {
		if t.FitsOneProgram() {
			linked = append(linked, t.AllFuncs()...)
		} else {
			linked = slices.Concat(linked, funcs(t), t.Preparation())
		}
	}
	return linked
}

// readsSource reports whether the task runs a source, and not a solver.
func (t task) readsSource() bool { return t.listing || t.Origin.IsFrozen() }

// work is the same for tasks that one process may do.
func (t task) work() string {
	if t.Origin.IsFrozen() {
		return t.Search()
	}
	return t.ID()
}

// ordinaryPrograms returns the program for each task outside a circle's first pass.
// It links only the packages of the table's own functions, since any other could change
// the answers from its init. Tasks with the same packages share one. Work with a cache has its
// own, since the cache goes by the tables that are built in.
func ordinaryPrograms(tables []*planning.Plan) map[task]*program {
	isCached := map[string]bool{}
	for _, t := range tasksOf(tables...) {
		isCached[t.work()] = isCached[t.work()] || t.Settings.Cache
	}
	programs := map[task]*program{}
	byPackages := map[string]*program{}
	for _, t := range tasksOf(tables...) {
		key := strings.Join(t.imports(), " ")
		if isCached[t.work()] {
			key += " " + t.work()
		}
		if byPackages[key] == nil {
			byPackages[key] = newProgram()
		}
		shared := byPackages[key]
		shared.tasks = append(shared.tasks, t)
		programs[t] = shared
	}
	return programs
}

func newProgram(tasks ...task) *program {
	return &program{tasks: tasks, needs: map[*planning.Plan]bool{}}
}

// imports lists the packages that the task's program must link, sorted.
func (t task) imports() []string {
	var paths []string
	for _, f := range linkedFuncs(t) {
		paths = append(paths, f.Package.ImportPath)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// circleProgram links t, and as much of its circle as imports allow.
func (r *Runner) circleProgram(t task, circle []*planning.Plan, early bool) *program {
	reached := linkedFuncs(t)
	var linked []task
	for _, other := range tasksOf(circle...) {
		if wider := slices.Concat(reached, linkedFuncs(other)); signature.Host(wider) != nil {
			reached = wider
			linked = append(linked, other)
		}
	}
	for _, p := range r.circles {
		if slices.Equal(p.tasks, linked) && slices.Equal(p.onDemand, circle) && p.early == early {
			return p
		}
	}
	p := newProgram(linked...)
	p.onDemand = circle
	p.early = early
	p.importsDriver = true
	r.circles = append(r.circles, p)
	return p
}

func ids(tables []*planning.Plan) []string {
	ids := make([]string, len(tables))
	for i, t := range tables {
		ids[i] = t.ID()
	}
	slices.Sort(ids)
	return ids
}

// builtInFor returns the tables that the program should have in it for a pass.
func (p *program) builtInFor(pass Pass) map[*planning.Plan]*Files {
	builtIn := map[*planning.Plan]*Files{}
	maps.Copy(builtIn, pass.Provisional)
	for t := range p.needs {
		if files := pass.Finished[t]; files != nil {
			builtIn[t] = files
		}
	}
	return builtIn
}

// errEarlyLookup is for a lookup so early in start-up that the driver could not tell of which table.
var errEarlyLookup = fmt.Errorf("%w looked up a table before the driver had started", ErrStartUp)

// setImportsDriver has the program built again if that changes it.
func (p *program) setImportsDriver(imports bool) {
	p.isOutdated = p.isOutdated || p.importsDriver != imports
	p.importsDriver = imports
}

// ErrCompile marks a failure to build a driver.
var ErrCompile = errors.New("the code does not compile")

// build compiles a program with some tables in it, unless it has just those already.
func (r *Runner) build(ctx context.Context, p *program, builtIn map[*planning.Plan]*Files) error {
	if p.executable != "" && !p.isOutdated && maps.Equal(p.builtIn, builtIn) {
		return nil
	}
	overlay := maps.Clone(r.stubs)
	for _, files := range builtIn {
		maps.Copy(overlay, files.Overlay)
	}
	main, err := r.addDriver(overlay, p)
	if err != nil {
		return err
	}
	if p.executable != "" {
		_ = os.RemoveAll(filepath.Dir(p.executable))
	}
	p.executable = ""
	dir, err := os.MkdirTemp(r.tool.Scratch.Path, "program")
	if err != nil {
		return err
	}
	executable := filepath.Join(dir, "driver.exe") // Windows needs the suffix and others ignore it
	if err := r.tool.Compile(ctx, overlay, main, executable, cmp.Or(p.arch, r.tool.Host.Arch)); err != nil {
		return fmt.Errorf("cannot solve %.200s, because %w:\n%w%s",
			p.tableNames(), ErrCompile, err, gotool.Unfinished(err.Error()))
	}
	if path := r.tool.Edited(); path != "" { // so the program may not have the types or the stamps that were read
		return fmt.Errorf("%s changed while answertable was running; run it again", config.ShortPath(path))
	}
	p.executable = executable
	p.builtIn = builtIn
	p.isOutdated = false
	return nil
}

func (p *program) tableNames() string {
	names := make([]string, len(p.tasks))
	for i, t := range p.tasks {
		names[i] = t.Name
	}
	return strings.Join(slices.Compact(names), ", ")
}
