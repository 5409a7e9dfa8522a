// Package snapshot reads the tables in a file, a directory or a git revision.
package snapshot

import (
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/format"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// Tables holds tables by name.
type Tables map[string]*table.Table

// A Side is one state of the user's files.
type Side struct {
	prefix string // of paths in messages
	at     func(dir string) fs.FS
	absent func(dirs []string) (Absent, error) // nil outside git
}

// Absent returns the submodules that a search beneath dirs could not enter. A revision
// learns of them as it is read, so the search must come first.
func (s Side) Absent(dirs []string) (Absent, error) {
	if s.absent == nil {
		return Absent{}, nil
	}
	return s.absent(dirs)
}

// Disk is the files as they are now.
var Disk = Side{at: os.DirFS}

// File reads one generated file.
func File(path string) (*table.Table, error) {
	t, err := format.Read(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	return t, explain(path, err)
}

// Dir reads the generated files in a directory, which need not exist.
func (s Side) Dir(dir string) (Tables, error) {
	fsys := s.at(dir)
	entries, err := fs.ReadDir(fsys, ".")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	tables := Tables{}
	for _, entry := range entries {
		// A data file is read through its Go file.
		if !strings.HasSuffix(entry.Name(), naming.FileSuffix) || !entry.Type().IsRegular() {
			continue
		}
		path := s.prefix + filepath.Join(dir, entry.Name())
		switch t, err := read(fsys, entry.Name()); {
		case err != nil:
			return nil, explain(path, err)
		case t == nil:
		case tables[t.Name] != nil:
			return nil, fmt.Errorf("%s holds table %s, and so does a file beside it; remove the copy", path, t.Name)
		default:
			tables[t.Name] = t
		}
	}
	return tables, nil
}

// Config reads a config's output directory. It follows the side's own version of
// the config where it can, so that moving that directory is no difference.
func (s Side) Config(cfg *config.Config) (Tables, error) {
	content, _ := fs.ReadFile(s.at(cfg.Dir()), filepath.Base(cfg.Path))
	if then, err := config.Parse(cfg.Path, content); err == nil && len(then.Tables) > 0 {
		cfg = then
	}
	return s.Dir(cfg.Output)
}

var errNotGo = errors.New("it is not Go source; " +
	"if git stores it through a filter, such as LFS, install that and fetch the file")

// Parsing takes three times a Go file's size, so two sides take turns with vast ones.
var oneVastFile sync.Mutex

const vastBytes = 32 << 20

// read returns the table in a file, or nil for another generator's file.
func read(fsys fs.FS, name string) (*table.Table, error) {
	content, err := format.ReadFile(fsys, name)
	if err != nil {
		return nil, err
	}
	if len(content) > vastBytes {
		oneVastFile.Lock()
		defer oneVastFile.Unlock()
	}
	if header.IsGenerated(content) {
		return format.Decode(content, fsys)
	}
	_, err = parser.ParseFile(token.NewFileSet(), "", content, parser.PackageClauseOnly)
	if err != nil && !header.HasConflict(content) {
		return nil, errNotGo
	}
	return nil, nil
}

// explain names the file in an error, and suggests regenerating where that would help.
func explain(path string, err error) error {
	if err == nil {
		return nil
	}
	for _, other := range []error{header.ErrNewer, format.ErrNotGenerated, errNotGo, fs.ErrNotExist} {
		if errors.Is(err, other) {
			return fmt.Errorf("cannot read %s: %w", path, err)
		}
	}
	return fmt.Errorf("cannot read %s: %w; run answertable generate to write it afresh", path, err)
}
