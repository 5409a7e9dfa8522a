package gotool

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
)

// Replacements returns the directories that go.mod and go.work put in place of other
// modules. From then on, overlays reach into those too.
func (t *Tool) Replacements(ctx context.Context) ([]string, error) {
	bases := map[string]string{"mod": t.given(t.Root)} // by the command that reads the file
	if t.workFile != "" {
		bases["work"] = filepath.Dir(t.workFile)
	}
	var dirs []string
	for _, command := range slices.Sorted(maps.Keys(bases)) {
		paths, err := t.replacedPaths(ctx, command)
		if err != nil {
			return nil, fmt.Errorf("cannot read go.%s:\n%w", command, err)
		}
		for _, dir := range paths {
			if !filepath.IsAbs(dir) {
				dir = filepath.Join(bases[command], dir)
			}
			t.spellings = append(t.spellings, spelling{real: resolve(dir), given: dir})
			dirs = append(dirs, resolve(dir))
		}
	}
	return dirs, nil
}

// replacedPaths lists the directories on the replace lines of go.mod or go.work, as written.
func (t *Tool) replacedPaths(ctx context.Context, command string) ([]string, error) {
	out, err := t.run(ctx, command, "edit", "-json")
	if err != nil {
		return nil, err
	}
	var file struct {
		Replace []struct {
			New struct{ Path, Version string }
		}
	}
	if err := json.Unmarshal(out, &file); err != nil {
		return nil, err
	}
	var paths []string
	for _, line := range file.Replace {
		if isDir := line.New.Version == ""; isDir {
			paths = append(paths, line.New.Path)
		}
	}
	return paths, nil
}
