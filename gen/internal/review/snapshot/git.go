package snapshot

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
type Repository struct{ gitDir, top string }

// OpenRepository finds the repository that holds dir.
func OpenRepository(dir string) (*Repository, error) {
	if os.Getenv("GIT_WORK_TREE") != "" {
		return locate("", os.Environ()) // both variables may be relative
	}
	// A hook may set GIT_DIR alone, and git would then take dir for the top level.
	r, err := discover(dir)
	if err != nil && os.Getenv("GIT_DIR") != "" {
		return locate("", os.Environ())
	}
	return r, err
}

func discover(dir string) (*Repository, error) {
	return locate(dir, slices.DeleteFunc(os.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "GIT_DIR=") || strings.HasPrefix(v, "GIT_WORK_TREE=")
	}))
}

func locate(dir string, environ []string) (*Repository, error) {
	out, err := git(dir, environ, "rev-parse", "--absolute-git-dir", "--show-toplevel")
	gitDir, top, _ := strings.Cut(strings.TrimSuffix(string(out), "\n"), "\n")
	return &Repository{gitDir, filepath.FromSlash(top)}, err
}

// Revision returns the files of a revision. HEAD has none before the first commit.
func (r *Repository) Revision(name string) (Side, error) {
	object, err := r.git("rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{tree}")
	if err != nil && name != "HEAD" {
		return Side{}, fmt.Errorf("%q is neither a directory nor a git revision; check its spelling, or fetch it", name)
	}
	t, err := r.readTree(strings.TrimSpace(string(object)), Absent{})
	absent := func([]string) (Absent, error) { return t.absent, nil }
	return Side{prefix: name + ":", at: t.at, absent: absent}, err
}

// MergeBase returns the commit from which two revisions went their own ways.
func (r *Repository) MergeBase(a, b string) (string, error) {
	base, err := r.git("merge-base", "--end-of-options", a, b)
	if err != nil {
		return "", fmt.Errorf("found no merge base of %q and %q; check their spelling, or fetch more history", a, b)
	}
	return strings.TrimSpace(string(base)), nil
}

func (r *Repository) git(args ...string) ([]byte, error) {
	return git(r.top, nil, append([]string{"--git-dir", r.gitDir, "--work-tree", r.top}, args...)...)
}

func git(dir string, environ []string, args ...string) ([]byte, error) {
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
