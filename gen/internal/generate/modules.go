package generate

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/gotool"
)

// A module is the configs that generate into one Go module.
type module struct {
	tool    *gotool.Tool
	configs []*config.Config
	// uses holds the run's other modules that it has through replace. It is solved with
	// their fresh files.
	uses []*module
}

// generateAll solves each module after those that it uses. Where some use each other, it
// goes round until each has seen the final files of the others.
func (r *run) generateAll(ctx context.Context, modules []*module) error {
	if err := linkModules(ctx, modules); err != nil {
		return err
	}
	seen := map[*module]gotool.Overlay{}
	for range maxPasses {
		isSettled := true
		for _, m := range usedFirst(modules) {
			fresh := r.filesOf(m.uses)
			if before, isSolved := seen[m]; isSolved && maps.EqualFunc(before, fresh, bytes.Equal) {
				continue
			}
			if err := r.generate(ctx, m, fresh); err != nil {
				return cmp.Or(ctx.Err(), m.tool.Explain(err))
			}
			seen[m] = fresh
			isSettled = false
		}
		if isSettled {
			return nil
		}
		clear(r.generated)
	}
	return fmt.Errorf("the tables of modules that replace each other still change after %d passes; "+
		"make the answers depend on their inputs alone", maxPasses)
}

// linkModules fills in which modules use which.
func linkModules(ctx context.Context, modules []*module) error {
	if len(modules) == 1 {
		return nil
	}
	var paths []string
	for _, m := range modules {
		path, err := m.tool.ModulePath(ctx)
		if err != nil {
			return err
		}
		paths = append(paths, path)
	}
	for _, m := range modules {
		dirs, err := m.tool.Replacements(ctx, paths)
		if err != nil {
			return err
		}
		for _, other := range modules {
			if other != m && slices.Contains(dirs, other.tool.Root) {
				m.uses = append(m.uses, other)
			}
		}
	}
	return nil
}

// usedFirst puts each module after those that it uses, as far as circles allow.
func usedFirst(modules []*module) []*module {
	var ordered []*module
	visited := map[*module]bool{}
	var visit func(modules []*module)
	visit = func(modules []*module) {
		for _, m := range modules {
			if !visited[m] {
				visited[m] = true
				visit(m.uses)
				ordered = append(ordered, m)
			}
		}
	}
	visit(modules)
	return ordered
}

// filesOf returns what the run has generated for some modules so far.
func (r *run) filesOf(modules []*module) gotool.Overlay {
	overlay := gotool.Overlay{}
	for _, m := range modules {
		for _, cfg := range m.configs {
			if result := r.results[cfg]; result != nil {
				for _, file := range result.Changes() {
					overlay[filepath.Join(cfg.Output, file.Name)] = file.Content
				}
			}
		}
	}
	return overlay
}
