package gotool

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
)

// A Requirement is a module that a go.mod requires, as any replace line leaves it.
type Requirement struct {
	Path    string
	Version string // with the path of another module that replaces it; empty for a directory
	Dir     string // that stands for it, if any
}

// A modFile is a go.mod or a go.work.
type modFile struct {
	dir     string
	Require []moduleVersion
	Replace []struct{ Old, New moduleVersion }
}

type moduleVersion struct{ Path, Version string }

// modFiles reads the go.mod of one of the user's modules, and then any go.work.
func (t *Tool) modFiles(ctx context.Context, moduleDir string) ([]modFile, error) {
	files := []modFile{{dir: t.given(moduleDir)}}
	commands := [][]string{{"mod", "edit", "-json"}}
	if moduleDir != t.Root { // whose file -modfile may name
		commands[0] = append(commands[0], filepath.Join(moduleDir, "go.mod"))
	}
	if t.workFile != "" {
		files = append(files, modFile{dir: filepath.Dir(t.workFile)})
		commands = append(commands, []string{"work", "edit", "-json"})
	}
	for i, command := range commands {
		out, err := t.run(ctx, command...)
		if err == nil {
			err = json.Unmarshal(out, &files[i])
		}
		if err != nil {
			return nil, fmt.Errorf("cannot read go.%s:\n%w", command[0], err)
		}
	}
	return files, nil
}

// dirOf returns the directory that a replace line names, or "" if it names a module.
func (f modFile) dirOf(replacement moduleVersion) string {
	switch {
	case replacement.Version != "":
		return ""
	case filepath.IsAbs(replacement.Path):
		return replacement.Path
	}
	return filepath.Join(f.dir, replacement.Path)
}

// Replacements returns the directories that go.mod and go.work put in place of other
// modules. From then on, overlays reach into those too.
func (t *Tool) Replacements(ctx context.Context) ([]string, error) {
	files, err := t.modFiles(ctx, t.Root)
	var dirs []string
	for _, file := range files {
		for _, line := range file.Replace {
			if dir := file.dirOf(line.New); dir != "" {
				t.spellings = append(t.spellings, spelling{real: resolve(dir), given: dir})
				dirs = append(dirs, resolve(dir))
			}
		}
	}
	return dirs, err
}

// Requirements returns those of the user's module in a directory.
func (t *Tool) Requirements(ctx context.Context, moduleDir string) ([]Requirement, error) {
	files, err := t.modFiles(ctx, moduleDir)
	if err != nil {
		return nil, err
	}
	var all []Requirement
	for _, required := range files[0].Require {
		r := Requirement{Path: required.Path, Version: required.Version}
		for _, file := range files {
			for _, line := range file.Replace {
				if line.Old != required && line.Old != (moduleVersion{Path: required.Path}) {
					continue
				}
				r = Requirement{Path: required.Path, Version: line.New.Path + "@" + line.New.Version}
				if dir := file.dirOf(line.New); dir != "" {
					r = Requirement{Path: required.Path, Dir: resolve(dir)}
				}
			}
		}
		all = append(all, r)
	}
	return all, nil
}
