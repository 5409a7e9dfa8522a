// Package generate turns a config into the contents of its files. It writes
// nothing in the user's module, so generate and check differ only in what they
// do with its result.
package generate

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/emit"
	"example.com/answertable/gen/internal/layout"
	"example.com/answertable/gen/internal/outdir"
	"example.com/answertable/gen/internal/scratch"
	"example.com/answertable/gen/internal/solve"
	"example.com/answertable/gen/internal/solve/cache"
	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/solve/signature"
	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// Options control a run.
type Options struct {
	Tables   []string // none means all
	UseCache bool     // for the tables that ask for it
	Solve    solve.Options
	Warn     func(message string)
}

// A Result is what the output directory should hold.
type Result struct {
	Dir     outdir.Dir
	Files   []File
	Orphans []string // files whose table is gone; only when all tables were asked for
}

// A File is one table and its source.
type File struct {
	outdir.File
	Table   *table.Table
	Cached  int // entries that were not solved again
	Elapsed time.Duration
}

// Run solves, verifies and emits the config's tables.
func Run(ctx context.Context, cfg *config.Config, options Options) (*Result, error) {
	// A user who sets GOTMPDIR may be unable to run programs from TMPDIR.
	parent, err := filepath.Abs(cmp.Or(os.Getenv("GOTMPDIR"), os.TempDir()))
	if err != nil {
		return nil, err
	}
	work, err := scratch.New(parent)
	if err != nil {
		return nil, fmt.Errorf("cannot make a temporary directory: %w; set GOTMPDIR to a writable one", err)
	}
	defer work.Remove()

	p, err := newPlan(ctx, cfg, work.Path)
	if err != nil {
		return nil, err
	}
	result := &Result{Dir: p.dir}
	selected, err := p.choose(options.Tables)
	if err != nil {
		return nil, err
	}
	if len(options.Tables) == 0 {
		result.Orphans = p.orphans
	}
	if len(selected) == 0 {
		options.Warn("the config has no [tables.Name] section")
		return result, nil
	}
	overlay, err := p.overlay()
	if err != nil {
		return nil, err
	}
	options.Solve.Dir = cfg.Dir()
	g := &generator{plan: p, Options: options, solver: solve.New(p.tool, p.Output.Package, overlay, selected, options.Solve), work: work.Path}
	g.openCaches(selected)
	for _, t := range selected {
		file, err := g.file(ctx, t)
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
		result.Files = append(result.Files, file)
	}
	return result, nil
}

// Changes returns every file to write or remove.
func (r *Result) Changes() []outdir.File {
	var files []outdir.File
	for _, file := range r.Files {
		files = append(files, file.File)
	}
	for _, orphan := range r.Orphans {
		files = append(files, outdir.File{Name: orphan})
	}
	return files
}

type generator struct {
	*plan
	Options
	solver *solve.Solver
	work   string
	caches map[*signature.Table]*cache.Cache
}

func (g *generator) file(ctx context.Context, t *signature.Table) (file File, err error) {
	started := time.Now()
	path, err := os.MkdirTemp(g.work, "job")
	if err != nil {
		return file, err
	}
	defer os.RemoveAll(path)
	job := driver.Dir(path)
	if file.Cached, err = g.solve(ctx, t, job); err != nil {
		return file, err
	}
	file.Name = naming.File(t.Schema.Name)
	if file.Table, err = solve.Collect(t.Schema, job); err == nil {
		err = layout.Apply(file.Table, t.Config.Layout)
	}
	var overflows []table.Overflow
	if err == nil {
		file.Source, overflows, err = emit.File(g.emitPackage(), g.accessor(t, t.Solver.Name), file.Table)
	}
	if err != nil {
		return file, fmt.Errorf("table %s: %w", t.Schema.Name, err)
	}
	for _, overflow := range overflows {
		g.Warn(fmt.Sprintf("table %s: %s reaches %s, which does not fit %s on a 32-bit target, so such builds will fail; use a 64-bit type to support them",
			t.Schema.Name, overflow.Where, overflow.Kind.Format(overflow.Word), overflow.Kind))
	}
	file.Elapsed = time.Since(started)
	return file, nil
}

// openCaches comes before any solving. A key that was taken later could describe
// an edit that the driver was built without.
func (g *generator) openCaches(tables []*signature.Table) {
	g.caches = map[*signature.Table]*cache.Cache{}
	for _, t := range tables {
		if !g.UseCache || !t.Config.Cache {
			continue
		}
		key, err := g.Key(t)
		if err == nil {
			g.caches[t], err = cache.Open(g.cfg.Path, t.Schema, key)
		}
		if err != nil {
			g.warnOfCache(t, err)
		}
	}
}

// solve fills the job's spool, from the cache as far as it can.
func (g *generator) solve(ctx context.Context, t *signature.Table, job driver.Dir) (cached int, err error) {
	kept := g.caches[t]
	if kept == nil {
		return 0, g.solver.Solve(ctx, t, job, 0)
	}
	if cached, err = kept.Restore(job.Spool()); err != nil || cached == t.Schema.Inputs.Entries() {
		return cached, err
	}
	err = g.solver.Solve(ctx, t, job, cached)
	if err := kept.Save(job.Spool()); err != nil {
		g.warnOfCache(t, err)
	}
	return cached, err
}

// The cache only saves time, so trouble with it is a warning.
func (g *generator) warnOfCache(t *signature.Table, err error) {
	g.Warn(fmt.Sprintf("table %s: cannot use the cache: %v", t.Schema.Name, err))
}
