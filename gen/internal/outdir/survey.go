package outdir

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/format"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/table/naming"
)

// A Survey lists what answertable knows in a part of a file system. Paths are
// from the root of that, with slashes.
type Survey struct {
	// Configs has those with a usual name, and those that generated files name.
	// One of the latter may be gone, or above the root.
	Configs   []string
	Generated []Generated
}

// Generated is a generated file.
type Generated struct {
	Path    string
	Configs []string // that it names: one, unless it is damaged or in conflict
}

// Look surveys one directory, which need not exist.
func Look(fsys fs.FS, dir string) (Survey, error) {
	var s Survey
	err := s.walk(fsys, dir, func(string) bool { return false })
	return s, err
}

// walk adds what is in a directory, and in those beneath it that enter allows.
func (s *Survey) walk(fsys fs.FS, dir string, enter func(dir string) bool) error {
	entries, err := fs.ReadDir(fsys, dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if err := s.add(fsys, path.Join(dir, entry.Name()), entry, enter); err != nil {
			return err
		}
	}
	return nil
}

func (s *Survey) add(fsys fs.FS, name string, entry fs.DirEntry, enter func(dir string) bool) error {
	hasOurSuffix := strings.HasSuffix(name, naming.FileSuffix) || strings.HasSuffix(name, naming.DataSuffix)
	switch {
	case entry.IsDir() && enter(name):
		// No build reads a directory that is forbidden, either.
		if err := s.walk(fsys, name, enter); !errors.Is(err, fs.ErrPermission) {
			return err
		}
	case !entry.IsDir() && config.IsConfig(fsys, name):
		s.addConfig(name)
	case entry.Type().IsRegular() && hasOurSuffix:
		return s.addFile(fsys, name)
	}
	return nil
}

func (s *Survey) addConfig(name string) {
	if !slices.Contains(s.Configs, name) {
		s.Configs = append(s.Configs, name)
	}
}

func (s *Survey) addFile(fsys fs.FS, name string) error {
	head, err := peek(fsys, name)
	if errors.Is(err, fs.ErrNotExist) { // another run has removed it
		return nil
	}
	if err != nil || !header.IsGenerated(head) {
		return err
	}
	file := Generated{Path: name}
	for _, relative := range header.Configs(head) {
		file.Configs = append(file.Configs, path.Join(path.Dir(name), relative))
		s.addConfig(path.Join(path.Dir(name), relative))
	}
	s.Generated = append(s.Generated, file)
	return nil
}

// peek returns the start of a file. A data file belongs with the Go file that embeds
// it, however damaged it is.
func peek(fsys fs.FS, name string) ([]byte, error) {
	if stem, isData := strings.CutSuffix(name, naming.DataSuffix); isData {
		goFile, err := format.ReadFile(fsys, stem+naming.FileSuffix) // its header may be of any length
		if err == nil && header.IsGenerated(goFile) && header.EmbedsData(goFile) {
			return goFile, nil
		}
	}
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, header.PeekLen))
}
