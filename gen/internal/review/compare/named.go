package compare

import (
	"errors"
	"fmt"
	"go/token"
	"maps"
	"slices"

	"example.com/answertable/gen/internal/config/suggest"
	"example.com/answertable/gen/internal/git"
	"example.com/answertable/gen/internal/review/snapshot"
)

// Split tells the sides among diff's arguments from the name of a table and its inputs, which may follow them. A
// name that is also a directory, or a revision of the repository that holds dir, is a side.
func Split(args []string, dir string) (sides, rest []string) {
	const mostSides = 2
	for i, arg := range args[:min(len(args), mostSides+1)] {
		if token.IsIdentifier(arg) && (i == mostSides || !isDir(arg) && !isRevision(dir, arg)) {
			return args[:i], args[i:]
		}
	}
	return args, nil
}

func isRevision(dir, name string) bool {
	repository, err := git.Open(dir)
	if err == nil {
		_, err = repository.Tree(name)
	}
	return err == nil || name == "HEAD"
}

// ErrNoTable is for a name that no side has.
var ErrNoTable = errors.New("neither side has a table")

func noTable(name string, sides ...snapshot.Tables) error {
	var names []string
	for _, tables := range sides {
		names = slices.AppendSeq(names, maps.Keys(tables))
	}
	slices.Sort(names)
	return fmt.Errorf("%w %q; %s", ErrNoTable, name, suggest.Remedy(name, slices.Compact(names)))
}

// only returns all the tables for "", and otherwise any with a name.
func only(name string, tables snapshot.Tables) snapshot.Tables {
	switch {
	case name == "":
		return tables
	case tables[name] == nil:
		return nil
	}
	return snapshot.Tables{name: tables[name]}
}
