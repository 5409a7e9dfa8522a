package stamp

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/reach"
	"example.com/answertable/gen/internal/table/naming"
)

// otherSources end the names of the files that the go command compiles or links, apart from Go's.
var otherSources = strings.Fields(".s .S .sx .c .h .cc .cpp .cxx .hh .hpp .hxx .m .f .F .for .f90 .swig .swigcxx .syso")

// otherSourcesIn hashes the assembly and C files of a directory.
func (s *Stamper) otherSourcesIn(dir string) []string {
	entries, _ := os.ReadDir(dir) // it may not exist yet
	var hashes []string
	for _, entry := range entries {
		if slices.Contains(otherSources, filepath.Ext(entry.Name())) {
			content, _ := s.index.Tool.ReadFile(filepath.Join(dir, entry.Name())) // the compiler reports a failure
			hashes = append(hashes, entry.Name()+" "+hashText(withPlainLineEnds(content)))
		}
	}
	return hashes
}

// embeddedBy hashes the files that a directive embeds, if it does.
func (s *Stamper) embeddedBy(directive, dir string) []string {
	var hashes []string
	for _, pattern := range gotool.EmbedPatterns(directive) {
		roots, _ := fs.Glob(os.DirFS(dir), strings.TrimPrefix(pattern, "all:")) // the compiler reports a bad one
		for _, root := range roots {
			// The compiler also reports a file that cannot be read.
			found, _ := s.hashBeneath(dir, root, func(name string) bool { return gotool.Embeds(pattern, name) })
			hashes = append(hashes, found...)
		}
	}
	return hashes
}

// filesOf hashes those that a table's config says its code reads.
func (s *Stamper) filesOf(t *reach.Subject) (hashes []string, err error) {
	for _, glob := range t.Settings.Files {
		for _, name := range Matches(t.Config, glob) {
			found, err := s.hashBeneath(t.Config.Dir(), name, func(string) bool { return true })
			if err != nil {
				return nil, fmt.Errorf("table %s: cannot read its files: %w; check what files names",
					t.Settings.Name, err)
			}
			hashes = append(hashes, found...)
		}
	}
	slices.Sort(hashes)
	return slices.Compact(hashes), nil
}

// Matches lists the files and directories that one of a config's globs matches. Their names have slashes, and
// lead from the config.
func Matches(cfg *config.Config, glob string) []string {
	start := ""
	for strings.HasPrefix(glob+"/", "../") { // which fs.Glob does not take
		start += "../"
		_, glob, _ = strings.Cut(glob, "/")
	}
	names, _ := fs.Glob(os.DirFS(filepath.Join(cfg.Dir(), start)), cmp.Or(glob, ".")) // the config has checked it
	for i, name := range names {
		names[i] = start + name
	}
	return names
}

// hashBeneath hashes the wanted files at or beneath a name in dir, byte for byte, apart from the generated ones.
func (s *Stamper) hashBeneath(dir, name string, isWanted func(name string) bool) (hashes []string, err error) {
	file := filepath.Join(dir, name)
	if entries, err := os.ReadDir(file); err == nil {
		for _, entry := range entries {
			found, err := s.hashBeneath(dir, path.Join(name, entry.Name()), isWanted)
			if err != nil {
				return hashes, err
			}
			hashes = append(hashes, found...)
		}
		return hashes, nil
	}
	if s.index.IsGenerated(file) || !isWanted(name) {
		return nil, nil
	}
	content, err := s.index.Tool.ReadFile(file)
	mayBeGenerated := strings.HasSuffix(name, naming.FileSuffix) || strings.HasSuffix(name, naming.DataSuffix)
	if err != nil || mayBeGenerated && isMarked(content) {
		return nil, err
	}
	return []string{fmt.Sprintf("%s %x", name, sha256.Sum256(content))}, nil
}

// withPlainLineEnds undoes what git may have done to a file that it takes for text.
func withPlainLineEnds(content []byte) string {
	if bytes.IndexByte(content, 0) >= 0 {
		return string(content)
	}
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}
