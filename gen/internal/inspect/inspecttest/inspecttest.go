// Package inspecttest sets up small modules for the tests of the code that reads the user's.
package inspecttest

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/reach"
	"example.com/answertable/gen/internal/inspect/unit"
	"example.com/answertable/gen/internal/inspect/usercode"
)

// A Module is one with a config, whose tables a finder knows.
type Module struct {
	Dir    string
	Index  *usercode.Index
	Types  *usercode.Types
	Finder *reach.Finder
	Tables map[string]*reach.Subject
}

// Write puts the files of a txtar archive in a new directory, as the module m.
func Write(t *testing.T, archive string) (dir string) {
	t.Helper()
	dir, err := config.RealDir(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	files := txtar.Parse([]byte("-- go.mod --\nmodule m\n\ngo 1.21\n" + strings.TrimLeft(archive, "\n")))
	for _, file := range files.Files {
		path := filepath.Join(dir, file.Name)
		err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, file.Data, 0o666))
		if err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// Load reads a module whose config is answertable.toml, in a build with some tags.
func Load(t *testing.T, dir string, tags ...string) *Module {
	t.Helper()
	t.Setenv("GOFLAGS", "-trimpath -tags="+strings.Join(tags, ","))
	cfg, err := config.Load(filepath.Join(dir, "answertable.toml"))
	if err != nil || cfg.Problems != nil {
		t.Fatal(err, cfg)
	}
	tool, err := gotool.New(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(tool.Scratch.Remove)
	graph, err := tool.List(t.Context(), nil, cfg.Packages())
	if err != nil {
		t.Fatal(err)
	}
	output, err := graph.Find(cfg.Output)
	if err != nil {
		t.Fatal(err)
	}
	files := usercode.NewFiles(tool, nil)
	m := &Module{
		Dir:    dir,
		Index:  usercode.NewIndex(files, graph, output.Module.Language()),
		Types:  usercode.NewTypes(files, graph, []*gotool.Package{output}),
		Tables: map[string]*reach.Subject{},
	}
	m.Finder = reach.NewFinder(unit.NewSet(m.Index, m.Types))
	for _, settings := range cfg.Tables {
		m.Tables[settings.Name] = m.Finder.Add(cfg, settings, output)
	}
	return m
}
