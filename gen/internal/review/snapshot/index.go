package snapshot

import (
	"strings"

	"example.com/answertable/gen/internal/git"
)

// An indexEntry is one file or submodule in git's index.
type indexEntry struct {
	treeEntry
	isSkipped bool // a sparse checkout leaves it out
}

func readIndex(r *git.Repository) ([]indexEntry, error) {
	const skippedTag = "S"
	listing, err := r.Run("ls-files", "--stage", "-t", "-z")
	var index []indexEntry
	for line := range strings.SplitSeq(string(listing), "\x00") {
		about, name, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(about); len(fields) == 4 { // tag, mode, object and stage
			entry := treeEntry{path: name, mode: fields[1], object: fields[2]}
			index = append(index, indexEntry{treeEntry: entry, isSkipped: fields[0] == skippedTag})
		}
	}
	return index, err
}
