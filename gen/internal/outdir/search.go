package outdir

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A Searcher goes through directories as the go command does for ./...
// It takes absolute paths.
type Searcher struct {
	at      func(dir string) fs.FS
	modules map[string]module // of each directory so far
}

// NewSearcher takes a function like os.DirFS, which may give the files of a revision.
func NewSearcher(at func(dir string) fs.FS) Searcher {
	return Searcher{at: at, modules: map[string]module{}}
}

// Search surveys a directory and those beneath it. With nested it also enters other modules.
func (s Searcher) Search(root string, nested bool) (Survey, error) {
	fsys := s.at(root)
	var survey Survey
	err := survey.walk(fsys, ".", func(dir string) bool {
		if s.IsPassedOver(root, filepath.Join(root, dir)) {
			return false
		}
		if nested {
			return true
		}
		_, err := fs.Stat(fsys, path.Join(dir, "go.mod"))
		return errors.Is(err, fs.ErrNotExist)
	})
	return survey, err
}

// IsPassedOver reports whether a search from root, having entered a directory's parent, leaves
// it out. A directory called vendor may be a package, but those beneath it are not the user's.
func (s Searcher) IsPassedOver(root, dir string) bool {
	name := filepath.Base(dir)
	parent := filepath.Dir(dir)
	isVendored := filepath.Base(parent) == "vendor" && parent != root
	if name[0] == '.' || name[0] == '_' || name == "testdata" || isVendored {
		return true
	}
	return s.moduleOf(parent).ignores(dir)
}

// A module is what a search needs of a go.mod. The zero value is none.
type module struct {
	dir     string
	ignored []string // the paths of its ignore directives
}

func (s Searcher) moduleOf(dir string) module {
	m, known := s.modules[dir]
	if known {
		return m
	}
	goMod, err := fs.ReadFile(s.at(dir), "go.mod")
	if err == nil {
		m = module{dir: dir, ignored: ignoredPaths(string(goMod))}
	} else if parent := filepath.Dir(dir); parent != dir {
		m = s.moduleOf(parent)
	}
	s.modules[dir] = m
	return m
}

// ignores takes a path that starts with ./ from the module's root, and any other at any depth.
func (m module) ignores(dir string) bool {
	inModule := filepath.ToSlash(strings.TrimPrefix(dir, m.dir))
	return slices.ContainsFunc(m.ignored, func(ignored string) bool {
		if strings.HasPrefix(ignored, "./") {
			return inModule == path.Join("/", ignored)
		}
		return strings.HasSuffix(inModule, path.Join("/", ignored))
	})
}

var (
	goModComment    = regexp.MustCompile(`//.*`)
	ignoreDirective = regexp.MustCompile(`(?m)^[ \t]*ignore(?:[ \t]*\(([^)]*)\)|[ \t]+(.*))`)
	goModWord       = regexp.MustCompile(`"[^"]*"|\S+`)
)

// ignoredPaths reads the ignore directives of a go.mod, alone or in blocks.
func ignoredPaths(goMod string) []string {
	var paths []string
	for _, directive := range ignoreDirective.FindAllStringSubmatch(goModComment.ReplaceAllString(goMod, ""), -1) {
		block, alone := directive[1], directive[2]
		for _, word := range goModWord.FindAllString(block+alone, -1) {
			paths = append(paths, strings.Trim(word, `"`))
		}
	}
	return paths
}
