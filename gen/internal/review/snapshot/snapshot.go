// Package snapshot reads the tables in a file, a directory or a git revision.
package snapshot

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/decode"
	"example.com/answertable/gen/internal/header"
	"example.com/answertable/gen/internal/outdir"
	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// Tables holds tables by name.
type Tables map[string]*table.Table

// FromFile reads one generated file.
func FromFile(path string) (*table.Table, error) {
	content, err := outdir.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return read(path, content)
}

// FromDir reads the generated files in a directory, which need not exist.
func FromDir(dir string) (Tables, error) {
	names, err := outdir.Generated(dir)
	if err != nil {
		return nil, err
	}
	tables := Tables{}
	for _, name := range names {
		path := filepath.Join(dir, name)
		content, err := outdir.ReadFile(path)
		if err == nil {
			err = tables.add(path, content)
		}
		if err != nil {
			return nil, err
		}
	}
	return tables, nil
}

// FromRevision reads a config's output directory as it was in a git revision.
func FromRevision(cfg *config.Config, name string) (Tables, error) {
	r, err := openRevision(cfg.Dir(), name)
	if err != nil {
		return nil, err
	}
	blobs, err := r.list(outputIn(r, cfg))
	if err != nil {
		return nil, err
	}
	tables := Tables{}
	for _, b := range blobs {
		if !strings.HasSuffix(b.name, naming.FileSuffix) || b.size > outdir.MaxFileBytes {
			continue
		}
		content, err := r.read(b)
		if err == nil && header.IsGenerated(content) {
			err = tables.add(name+":"+b.name, content)
		}
		if err != nil {
			return nil, err
		}
	}
	return tables, nil
}

// outputIn follows the revision's own config where it can, so that moving the
// output directory is no difference.
func outputIn(r *revision, cfg *config.Config) string {
	blobs, _ := r.list(cfg.Dir())
	i := slices.IndexFunc(blobs, func(b blob) bool { return b.name == filepath.Base(cfg.Path) && b.size <= config.MaxBytes })
	if i < 0 {
		return cfg.Output
	}
	content, _ := r.read(blobs[i])
	if then, err := config.Parse(cfg.Path, content); err == nil && len(then.Tables) > 0 {
		return then.Output
	}
	return cfg.Output
}

func (tables Tables) add(path string, content []byte) error {
	t, err := read(path, content)
	if err != nil {
		return err
	}
	if tables[t.Name] != nil {
		return fmt.Errorf("%s holds table %s, and so does a file beside it; remove the copy", path, t.Name)
	}
	tables[t.Name] = t
	return nil
}

func read(path string, content []byte) (*table.Table, error) {
	t, err := decode.File(content)
	switch {
	case err == nil:
		return t, nil
	case errors.Is(err, header.ErrNewer), errors.Is(err, decode.ErrNotGenerated):
		return nil, fmt.Errorf("cannot read %s: %w", path, err)
	default:
		return nil, fmt.Errorf("cannot read %s: %w; run answertable generate to write it afresh", path, err)
	}
}
