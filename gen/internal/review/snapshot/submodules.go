package snapshot

import (
	"maps"
	"os"
	"path/filepath"
	"slices"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/git"
	"example.com/answertable/gen/internal/outdir"
)

// Absent holds the commit of each submodule that is not checked out, by its directory.
// Its tables cannot be read, so two sides are known to agree only if those commits do.
type Absent map[string]string

func isCheckedOut(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, ".git"))
	return err == nil
}

// HowToCheckOut is the remedy for a submodule that a revision has in dir, and the work tree lacks.
func HowToCheckOut(dir string) string {
	if _, err := os.Stat(dir); err == nil { // git keeps an empty directory for each that it knows
		return "run git submodule update --init --recursive"
	}
	return "it has been moved or removed, so compare from a revision after that, " +
		"or run git submodule update --init in a checkout of one before it"
}

// absentOnDisk returns the submodules that a search of the work tree beneath dirs would
// enter, if they were checked out.
func absentOnDisk(r *git.Repository, index []indexEntry, dirs []string) (Absent, error) {
	absent := Absent{}
	for _, e := range index {
		if e.mode != submoduleMode {
			continue
		}
		dir := filepath.Join(r.Top, e.path)
		if isCheckedOut(dir) {
			inner, err := absentIn(dir, dirs)
			if err != nil {
				return nil, err
			}
			maps.Copy(absent, inner)
		} else if slices.ContainsFunc(dirs, func(root string) bool { return isSearched(root, dir) }) {
			absent[dir] = e.object
		}
	}
	return absent, nil
}

func absentIn(submodule string, dirs []string) (Absent, error) {
	r, err := git.OpenSubmodule(submodule)
	if err != nil {
		return nil, err
	}
	index, err := readIndex(r)
	if err != nil {
		return nil, err
	}
	return absentOnDisk(r, index, dirs)
}

// isSearched reports whether a search from root enters dir.
func isSearched(root, dir string) bool {
	root, _ = config.RealDir(root) // the search has reported a failure
	searcher := outdir.NewSearcher(os.DirFS)
	for dir != root {
		parent := filepath.Dir(dir)
		if parent == dir || searcher.IsPassedOver(root, dir) {
			return false
		}
		dir = parent
	}
	return true
}
