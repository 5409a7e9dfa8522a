package snapshot

import (
	"fmt"

	"example.com/answertable/gen/internal/git"
)

// Revision returns the files of a revision. HEAD has none before the first commit.
func Revision(r *git.Repository, name string) (Side, error) {
	object, err := r.Tree(name)
	if err != nil && name != "HEAD" {
		return Side{}, fmt.Errorf("%q is neither a directory nor a git revision; check its spelling, or fetch it", name)
	}
	t, err := readTree(r, object, Absent{})
	absent := func([]string) (Absent, error) { return t.absent, nil }
	return Side{prefix: name + ":", at: t.at, absent: absent}, err
}
