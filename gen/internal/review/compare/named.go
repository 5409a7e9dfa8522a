package compare

import (
	"errors"
	"fmt"
	"go/token"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/config/suggest"
	"example.com/answertable/gen/internal/git"
	"example.com/answertable/gen/internal/review/snapshot"
)

// IsPattern reports whether an argument has the form of ./..., which covers all beneath a directory.
func IsPattern(arg string) bool { return strings.HasSuffix(filepath.ToSlash(arg), "/...") }

// PatternDir returns the directory of such an argument.
func PatternDir(pattern string) string { return filepath.Clean(strings.TrimSuffix(pattern, "...")) }

// Arguments are those of diff, by their purposes.
type Arguments struct {
	Sides     []string // with any patterns
	Table     string
	Selection []string
}

// Split finds the name of a table among the arguments. A name that is also a directory, or a revision of
// the repository that holds dir, is a side. A board can look like a pattern, so after the table a pattern
// counts only if its directory exists.
func Split(args []string, dir string) (a Arguments) {
	const mostSides = 2
	sides := 0
	for _, arg := range args {
		isTable := func() bool {
			return token.IsIdentifier(arg) && (sides == mostSides || !isDir(arg) && !isRevision(dir, arg))
		}
		switch {
		case IsPattern(arg) && (a.Table == "" || isListed(PatternDir(arg))):
			a.Sides = append(a.Sides, arg)
		case a.Table != "":
			a.Selection = append(a.Selection, arg)
		case sides <= mostSides && isTable():
			a.Table = arg
		default:
			a.Sides = append(a.Sides, arg)
			sides++
		}
	}
	return a
}

// isListed is isDir for a name without a run of dots, which Windows takes for the working directory.
func isListed(dir string) bool { return isDir(dir) && !strings.Contains(dir, "...") }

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
