package solve

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/solve/gotool"
	"example.com/answertable/gen/internal/solve/signature"
)

// A program is one driver, which is built again as the tables in it change.
type program struct {
	tasks    []task // that main links
	onDemand []*signature.Table
	early    bool // on demand during initialisation too

	needs      map[*signature.Table]bool // looked up so far
	builtIn    map[*signature.Table]*Files
	executable string
}

// A task is to solve a table, or to list its keys.
type task struct {
	*signature.Table
	listing bool
}

// tasksOf returns what it takes to solve tables, in order.
func tasksOf(tables ...*signature.Table) (tasks []task) {
	for _, t := range tables {
		if t.Source != nil {
			tasks = append(tasks, task{t, true})
		}
		tasks = append(tasks, task{t, false})
	}
	return tasks
}

func funcs(tasks ...task) (funcs []signature.Func) {
	for _, t := range tasks {
		if t.listing {
			funcs = append(funcs, *t.Source)
		} else {
			funcs = append(funcs, t.Funcs()...)
		}
	}
	return funcs
}

func (t task) isCached() bool { return t.Settings.Cache && !t.listing }

// ordinaryPrograms link only the packages of a task's own functions, since any
// other could change their answers from its init. Tasks with the same packages
// share one. A cached table has its own, whose bytes are the cache's key.
func ordinaryPrograms(tables []*signature.Table) map[task]*program {
	programs, byPackages := map[task]*program{}, map[string]*program{}
	for _, t := range tasksOf(tables...) {
		var paths []string
		for _, f := range funcs(t) {
			paths = append(paths, f.Package.ImportPath)
		}
		slices.Sort(paths)
		key := strings.Join(slices.Compact(paths), " ")
		if byPackages[key] == nil || t.isCached() {
			programs[t] = &program{needs: map[*signature.Table]bool{}}
		} else {
			programs[t] = byPackages[key]
		}
		if programs[t].tasks = append(programs[t].tasks, t); !t.isCached() {
			byPackages[key] = programs[t]
		}
	}
	return programs
}

// circleProgram links t, and as much of its circle as imports allow.
func (r *Runner) circleProgram(t task, circle []*signature.Table, early bool) *program {
	reached := funcs(t)
	linked := slices.DeleteFunc(tasksOf(circle...), func(other task) bool {
		if signature.Host(append(reached, funcs(other)...)) == nil {
			return true
		}
		reached = append(reached, funcs(other)...)
		return false
	})
	for _, p := range r.circles {
		if slices.Equal(p.tasks, linked) && slices.Equal(p.onDemand, circle) && p.early == early {
			return p
		}
	}
	r.circles = append(r.circles, &program{tasks: linked, onDemand: circle, early: early, needs: map[*signature.Table]bool{}})
	return r.circles[len(r.circles)-1]
}

func ids(tables []*signature.Table) []string {
	ids := make([]string, len(tables))
	for i, t := range tables {
		ids[i] = t.ID()
	}
	slices.Sort(ids)
	return ids
}

func (p *program) builtInFor(pass Pass) map[*signature.Table]*Files {
	builtIn := map[*signature.Table]*Files{}
	maps.Copy(builtIn, pass.Provisional)
	for t := range p.needs {
		if files := pass.Finished[t]; files != nil {
			builtIn[t] = files
		}
	}
	return builtIn
}

// ErrCompile marks a failure to build a driver.
var ErrCompile = errors.New("the code does not compile")

// build does nothing if the program already has those tables in it.
func (r *Runner) build(ctx context.Context, p *program, builtIn map[*signature.Table]*Files) error {
	if p.executable != "" && maps.Equal(p.builtIn, builtIn) {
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
	if err := r.tool.Build(ctx, overlay, main, executable, slices.ContainsFunc(p.tasks, task.isCached)); err != nil {
		names := make([]string, len(p.tasks))
		for i, t := range p.tasks {
			names[i] = t.Name
		}
		return fmt.Errorf("cannot solve %.200s, because %w:\n%w%s", strings.Join(slices.Compact(names), ", "), ErrCompile, err, gotool.Unfinished(err.Error()))
	}
	p.executable, p.builtIn = executable, builtIn
	return nil
}
