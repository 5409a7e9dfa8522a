package stamp

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/gotool"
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
			hashes = append(hashes, s.hashFile(dir, entry.Name()))
		}
	}
	return hashes
}

// embeddedBy hashes the files that a directive embeds, if it does, but for the generated ones.
func (s *Stamper) embeddedBy(directive, dir string) []string {
	var hashes []string
	for _, pattern := range gotool.EmbedPatterns(directive) {
		roots, _ := fs.Glob(os.DirFS(dir), strings.TrimPrefix(pattern, "all:")) // the compiler reports a bad one
		for _, root := range roots {
			_ = fs.WalkDir(os.DirFS(dir), root, func(name string, entry fs.DirEntry, err error) error {
				isData := strings.HasSuffix(name, naming.DataSuffix)
				isGenerated := isData || s.index.IsGenerated(filepath.Join(dir, name))
				if err == nil && !entry.IsDir() && !isGenerated && gotool.Embeds(pattern, name) {
					hashes = append(hashes, s.hashFile(dir, name))
				}
				return nil
			})
		}
	}
	return hashes
}

// hashFile takes a name with slashes, from a directory.
func (s *Stamper) hashFile(dir, name string) string {
	return name + " " + hashText(withPlainLineEnds(s.read(filepath.Join(dir, name))))
}

// read returns a file as the run is going to leave it. One that cannot be read is empty, which the
// compiler reports.
func (s *Stamper) read(path string) []byte {
	if content, isFresh := s.fresh[path]; isFresh {
		return content
	}
	content, _ := s.index.Tool.ReadFile(path)
	return content
}

// withPlainLineEnds undoes what git may have done to a file that it takes for text.
func withPlainLineEnds(content []byte) string {
	if bytes.IndexByte(content, 0) >= 0 {
		return string(content)
	}
	return strings.ReplaceAll(string(content), "\r\n", "\n")
}
