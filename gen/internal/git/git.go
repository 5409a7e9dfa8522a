// Package git asks git about a repository, and about what it would do to a file.
package git

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A Repository is a git work tree and its history.
type Repository struct {
	gitDir  string
	Top     string   // of the work tree
	environ []string // for its commands
}

// Open finds the repository that holds dir.
func Open(dir string) (*Repository, error) {
	if os.Getenv("GIT_WORK_TREE") != "" {
		return locate("", os.Environ()) // both variables may be relative
	}
	// A hook may set GIT_DIR alone, and git would then take dir for the top level.
	r, err := locate(dir, environWithout("GIT_DIR"))
	if err != nil && os.Getenv("GIT_DIR") != "" {
		return locate("", os.Environ())
	}
	if err == nil && !r.owns(os.Getenv("GIT_INDEX_FILE")) { // so the hook is another repository's
		return OpenSubmodule(dir)
	}
	return r, err
}

// owns reports whether an index file is in the repository's own directory. No file stands for the usual one.
func (r *Repository) owns(index string) bool {
	if index == "" {
		return true
	}
	if !filepath.IsAbs(index) {
		index = filepath.Join(r.Top, index)
	}
	own, _ := os.Stat(r.gitDir)
	holder, err := os.Stat(filepath.Dir(index))
	return err == nil && os.SameFile(own, holder)
}

// OpenSubmodule returns the repository that is checked out in dir. What a hook is told of its
// own repository does not hold there.
func OpenSubmodule(dir string) (*Repository, error) {
	return locate(dir, environWithout("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR",
		"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_GRAFT_FILE", "GIT_SHALLOW_FILE"))
}

func environWithout(names ...string) []string {
	return slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains(names, name)
	})
}

func locate(dir string, environ []string) (*Repository, error) {
	out, err := run(dir, environ, "rev-parse", "--absolute-git-dir", "--show-toplevel")
	gitDir, top, _ := strings.Cut(strings.TrimSuffix(string(out), "\n"), "\n")
	return &Repository{gitDir: gitDir, Top: filepath.FromSlash(top), environ: environ}, err
}

// Tree returns the object with a revision's files.
func (r *Repository) Tree(revision string) (string, error) {
	object, err := r.Run("rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{tree}")
	return strings.TrimSpace(string(object)), err
}

// MergeBase returns the commit from which two revisions went their own ways.
func (r *Repository) MergeBase(a, b string) (string, error) {
	base, err := r.Run("merge-base", "--end-of-options", a, b)
	if err != nil {
		return "", fmt.Errorf("found no merge base of %q and %q; check their spelling, or fetch more history", a, b)
	}
	return strings.TrimSpace(string(base)), nil
}

// Run runs a git command at the top of the work tree, and returns what it prints.
func (r *Repository) Run(args ...string) ([]byte, error) {
	return run(r.Top, r.environ, append([]string{"--git-dir", r.gitDir, "--work-tree", r.Top}, args...)...)
}

func run(dir string, environ []string, args ...string) ([]byte, error) {
	cmd := exec.Command("git", args...)
	cmd.Dir = dir
	cmd.Env = environ
	out, err := cmd.Output()
	var exit *exec.ExitError
	if errors.As(err, &exit) {
		return nil, fmt.Errorf("git: %s", bytes.TrimSpace(exit.Stderr))
	}
	return out, err
}
