// Package reach finds a table's code: what its solver or source and its setup can call, and the start-up code that
// writes the variables which those read. Take a table with from = "cubes":
//
//	const size = 100
//
//	var cubes [size]int
//
//	func init() {
//		fill()
//		debug = os.Getenv("DEBUG") != ""
//	}
//
//	func fill()          { for i := range cubes { cubes[i] = cube(i) } }
//	func cube(i int) int { return i * i * i }
//	func main()          { println(cubes[3]) }
//
// Its code is cubes and size, the first statement of init, and so fill and cube. It has neither the second
// statement nor main.
//
// The walk goes through the files of every build of the user's module, so it is the same on any machine. Refusals
// and guards rest on it, so where it is in doubt it leaves a thing out.
package reach

import (
	"slices"

	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/unit"
	"example.com/answertable/gen/internal/inspect/usercode"
	"example.com/answertable/gen/internal/inspect/writes"
)

// A Reach is the code that one process runs for a table.
type Reach struct {
	Units []*unit.Unit // in the order of [unit.Compare]
	// Uses has the first use of each name in that code, the user's or not. One that the config makes has no place.
	Uses []unit.Use
	// Reads has those of the variables that its own code reads.
	Reads    []unit.Use
	Writers  []StartUpWrite
	LookedUp []Lookup

	subject *Subject
	roles   map[*unit.Unit]role
	fields  map[string]bool // that its code selects, or that its answers have
	program map[*gotool.Package]bool
}

// A StartUpWrite is start-up code that joins a table's, since it can write a variable of the table's.
type StartUpWrite struct {
	*unit.Unit
	Variable usercode.Name
}

// A Lookup is a use of the names that another table declares.
type Lookup struct {
	Table        *Subject
	Use          unit.Use
	ReadsAnswers bool // and not only the constants of its ranges
}

// A role is the reason that a unit is in a reach. A unit with several has the highest.
type role int

const (
	atStartUp role = iota + 1
	inSetup
	inSolver
)

// UseOf returns the first use of a name in the code.
func (r *Reach) UseOf(name usercode.Name) unit.Use {
	i := slices.IndexFunc(r.Uses, func(use unit.Use) bool { return use.Name == name })
	if i < 0 {
		return unit.Use{Name: name}
	}
	return r.Uses[i]
}

// A Finder finds the code of the tables in one run.
type Finder struct {
	units  *unit.Set
	writes *writes.Finder
	tables map[usercode.Name]*Subject // by the names of their accessors
	named  map[usercode.Name]bool     // the functions that their configs name

	found map[*Subject][]*Reach
}

// NewFinder returns one that knows of no table yet.
func NewFinder(units *unit.Set) *Finder {
	return &Finder{
		units:  units,
		writes: writes.NewFinder(units),
		tables: map[usercode.Name]*Subject{},
		named:  map[usercode.Name]bool{},
		found:  map[*Subject][]*Reach{},
	}
}

// Of returns the code that gives a table's answers, and then any that lists its keys, which runs apart.
func (f *Finder) Of(t *Subject) []*Reach {
	if f.found[t] != nil {
		return f.found[t]
	}
	settings := t.Settings
	f.found[t] = []*Reach{f.from(t, settings.Code(), t.inSettings)}
	if !settings.IsFrozen() && settings.Source != nil {
		f.found[t] = append(f.found[t], f.from(t, settings.Source, nil))
	}
	return f.found[t]
}

// OfVerifier returns the code of a table's verifier, with its setup.
func (f *Finder) OfVerifier(t *Subject) *Reach { return f.from(t, t.Settings.Verify, nil) }

// WithLookups lists a table, and then all that it looks up, directly or not.
func (f *Finder) WithLookups(t *Subject) []*Subject {
	tables := []*Subject{t}
	for i := 0; i < len(tables); i++ {
		for _, r := range f.Of(tables[i]) {
			for _, lookup := range r.LookedUp {
				if !slices.Contains(tables, lookup.Table) {
					tables = append(tables, lookup.Table)
				}
			}
		}
	}
	return tables
}
