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

	"example.com/answertable/gen/internal/solve/signature"
)

// A program is one driver, which is built again as the tables in it change.
type program struct {
	tables   []*signature.Table // whose solvers main links
	onDemand []*signature.Table
	early    bool // on demand during initialisation too

	needs      map[*signature.Table]bool // looked up so far
	builtIn    map[*signature.Table]*Files
	executable string
}

// ordinaryProgram links only the packages of t's solver and verifier, since any
// other could change their answers from its init. Tables with the same packages
// share it. A cached table has its own, whose bytes are the cache's key.
func (r *Runner) ordinaryProgram(t *signature.Table) *program {
	key := programKey(t)
	if r.programs[key] == nil {
		sharers := slices.DeleteFunc(slices.Clone(r.tables), func(other *signature.Table) bool { return programKey(other) != key })
		r.programs[key] = &program{tables: sharers, needs: map[*signature.Table]bool{}}
	}
	return r.programs[key]
}

func programKey(t *signature.Table) string {
	if t.Settings.Cache {
		return "table " + t.ID()
	}
	var paths []string
	for _, f := range t.Funcs() {
		paths = append(paths, f.Package.ImportPath)
	}
	slices.Sort(paths)
	return "packages " + strings.Join(slices.Compact(paths), " ")
}

// circleProgram links t, and as much of its circle as imports allow.
func (r *Runner) circleProgram(t *signature.Table, circle []*signature.Table, early bool) *program {
	linked := []*signature.Table{t}
	for _, member := range circle {
		if member != t && signature.Host(append(funcs(linked), member.Funcs()...)) != nil {
			linked = append(linked, member)
		}
	}
	linked = slices.DeleteFunc(slices.Clone(circle), func(member *signature.Table) bool { return !slices.Contains(linked, member) })
	key := fmt.Sprint("circle", ids(circle), ids(linked), early)
	if r.programs[key] == nil {
		r.programs[key] = &program{tables: linked, onDemand: circle, early: early, needs: map[*signature.Table]bool{}}
	}
	return r.programs[key]
}

func funcs(tables []*signature.Table) []signature.Func {
	var funcs []signature.Func
	for _, t := range tables {
		funcs = append(funcs, t.Funcs()...)
	}
	return funcs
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
	isKey := slices.ContainsFunc(p.tables, func(t *signature.Table) bool { return t.Settings.Cache })
	if err := r.tool.Build(ctx, overlay, main, executable, isKey); err != nil {
		names := make([]string, len(p.tables))
		for i, t := range p.tables {
			names[i] = t.Name
		}
		return fmt.Errorf("cannot solve %.200s, because %w:\n%w", strings.Join(names, ", "), ErrCompile, err)
	}
	p.executable, p.builtIn = executable, builtIn
	return nil
}
