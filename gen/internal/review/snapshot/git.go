package snapshot

import (
	"bytes"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

// A revision is one state of a repository. It is read with plumbing commands,
// which run none of the repository's filters or hooks.
type revision struct {
	dir  string
	tree string // empty before the first commit
}

// openRevision finds a revision of the repository that holds dir. HEAD is an empty
// revision where there is no commit yet.
func openRevision(dir, name string) (*revision, error) {
	r := &revision{dir: dir}
	if _, err := r.git("rev-parse", "--git-dir"); err != nil {
		return nil, fmt.Errorf("cannot read %q as a git revision: %w; without git, name two directories", name, err)
	}
	tree, err := r.git("rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{tree}")
	if err != nil && name != "HEAD" {
		return nil, fmt.Errorf("%q is neither a directory nor a git revision; check its spelling, or fetch it", name)
	}
	r.tree = strings.TrimSpace(string(tree))
	return r, nil
}

// A blob is a regular file in a revision.
type blob struct {
	name   string
	size   int64
	object string
}

// list returns the files directly in a directory, given by its absolute path.
func (r *revision) list(dir string) ([]blob, error) {
	relative, err := filepath.Rel(r.dir, dir)
	if err != nil || r.tree == "" {
		return nil, err
	}
	listing, err := r.git("--literal-pathspecs", "ls-tree", "-z", "--long", r.tree, "--", "./"+filepath.ToSlash(relative)+"/")
	if err != nil {
		return nil, err
	}
	var files []blob
	for line := range strings.SplitSeq(string(listing), "\x00") {
		about, path, _ := strings.Cut(line, "\t")
		// The fields are mode, type, object and size.
		if fields := strings.Fields(about); len(fields) == 4 && strings.HasPrefix(fields[0], "100") {
			size, _ := strconv.ParseInt(fields[3], 10, 64)
			files = append(files, blob{filepath.Base(path), size, fields[2]})
		}
	}
	return files, nil
}

// read returns a file's content.
func (r *revision) read(f blob) ([]byte, error) { return r.git("cat-file", "blob", f.object) }

func (r *revision) git(args ...string) ([]byte, error) {
	cmd := exec.Command("git", args...)
	cmd.Dir = r.dir
	out, err := cmd.Output()
	var exit *exec.ExitError
	if errors.As(err, &exit) {
		return nil, fmt.Errorf("git: %s", bytes.TrimSpace(exit.Stderr))
	}
	return out, err
}
