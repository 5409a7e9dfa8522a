package gotool

import (
	"context"
	"os"
	"path/filepath"
	"strings"
)

// A spelling is one directory in two forms: with its links resolved, as our paths
// are, and as the go command has it. That tells directories apart by their spelling.
type spelling struct{ real, given string }

// startDir spells dir from the working directory as the user's shell does, since
// which go.work applies depends on that.
func startDir(dir string) string {
	wd, _ := os.Getwd()
	if relative, err := filepath.Rel(resolve(wd), dir); err == nil && resolve(filepath.Join(wd, relative)) == dir {
		return filepath.Join(wd, relative)
	}
	return dir
}

func resolve(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// learnSpellings asks where the main modules are, and moves to that spelling.
func (t *Tool) learnSpellings(ctx context.Context, root string) {
	dirs := []string{root}
	if t.workFile != "" {
		out, _ := t.run(ctx, "list", "-m", "-f", "{{.Dir}}") // a later command reports a failure
		dirs = append(strings.Split(strings.TrimSpace(string(out)), "\n"), root)
	}
	for _, dir := range dirs {
		t.spellings = append(t.spellings, spelling{resolve(dir), dir})
	}
	t.dir = t.given(resolve(t.dir))
}

// given respells a path for the go command, by the innermost module that holds it.
func (t *Tool) given(path string) string {
	const separator = string(filepath.Separator)
	var best spelling
	for _, s := range t.spellings {
		if len(s.real) > len(best.real) && strings.HasPrefix(path+separator, s.real+separator) {
			best = s
		}
	}
	return best.given + path[len(best.real):]
}

// argument spells an import path or an absolute directory so that the go command
// takes it for neither a file nor a wildcard, whatever the module's path holds.
func (t *Tool) argument(pattern string) string {
	if filepath.IsAbs(pattern) {
		if relative, err := filepath.Rel(t.dir, t.given(pattern)); err == nil {
			pattern = "./" + filepath.ToSlash(relative)
		}
	}
	if strings.HasSuffix(pattern, ".go") {
		pattern += "/"
	}
	return pattern
}
