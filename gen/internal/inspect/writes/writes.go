// Package writes finds the code that writes a package-level variable. A write is any of these, whatever the value:
//
//   - assigning to the variable or into it, ++, copy, delete or clear
//   - the same through an alias: a variable that is bound, as a whole, to a part that holds a pointer, a slice
//     or a map
//   - passing it to one of the user's functions that writes through that parameter or receiver
//   - passing &v or v[:] to another module, or v to one of its functions that sorts or fills
//
// It leaves out writes by other modules' methods, through interfaces, and through an alias that is only a part of
// another value. Those hardly ever touch a table, and each would refuse tables that are right.
package writes

import (
	"go/ast"
	"maps"
	"slices"

	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/unit"
	"example.com/answertable/gen/internal/inspect/usercode"
)

// A Write is one place that writes a variable.
type Write struct {
	Unit  *unit.Unit
	At    ast.Node
	Field string // the first on the way to what is written; "" for none
}

// A Finder finds those in the user's modules.
type Finder struct {
	units   *unit.Set
	modules []*gotool.Module // whose packages may name another's variables

	found   map[usercode.Name][]Write
	effects map[*usercode.Declaration]*effects
	callers map[*usercode.Declaration][]*usercode.Declaration // that have used its effects
}

// NewFinder returns one that has read nothing yet.
func NewFinder(units *unit.Set) *Finder {
	f := &Finder{
		units:   units,
		found:   map[usercode.Name][]Write{},
		effects: map[*usercode.Declaration]*effects{},
		callers: map[*usercode.Declaration][]*usercode.Declaration{},
	}
	byDir := map[string]*gotool.Module{}
	for _, p := range units.Graph {
		if p.IsLocal() {
			byDir[p.Module.Dir] = p.Module
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(byDir)) {
		f.modules = append(f.modules, byDir[dir])
	}
	return f
}

// PackagesNaming lists the user's packages that may name a declaration.
func (f *Finder) PackagesNaming(d *usercode.Declaration) []*gotool.Package {
	return f.units.PackagesNaming(d, f.modules...)
}

// To lists the writes to a variable in every build, and to the memory that it shares with others.
func (f *Finder) To(variable usercode.Name) []Write {
	if known, ok := f.found[variable]; ok {
		return known
	}
	// Any write to the variable counts. Of an alias, only a write through it does.
	shared := map[usercode.Name]bool{variable: true}
	countsInPlace := map[usercode.Name]bool{variable: true}
	owners := []usercode.Name{variable} // whose memory the variable has
	var namers []*usercode.Declaration
	isRead := map[*usercode.Declaration]bool{}
	handles := slices.Clone(f.units.Lookup(variable)) // the variables and functions that lead to that memory
	share := func(other usercode.Name) {
		if !shared[other] {
			shared[other] = true
			handles = append(handles, f.units.Lookup(other)...)
		}
	}

	for i := 0; i < len(handles); i++ {
		for _, d := range append(f.units.Namers(handles[i], f.PackagesNaming(handles[i])), handles[i]) {
			if !isRead[d] {
				isRead[d] = true
				namers = append(namers, d)
			}
			e := f.effectsOf(d)
			for _, b := range e.bindings {
				if slices.Contains(owners, b.alias) && !slices.Contains(owners, b.to.variable) {
					owners = append(owners, b.to.variable)
					countsInPlace[b.to.variable] = !b.to.isThrough
					share(b.to.variable)
				}
				if shared[b.to.variable] {
					share(b.alias)
				}
			}
			if e.returns(shared) && !slices.Contains(handles, d) {
				handles = append(handles, d)
			}
		}
	}

	var found []Write
	slices.SortFunc(namers, usercode.Compare)
	for _, d := range namers {
		for _, w := range f.effectsOf(d).writes {
			if countsInPlace[w.variable] || shared[w.variable] && w.isThrough {
				found = append(found, Write{Unit: f.units.Around(d, w.at), At: w.at, Field: w.field})
			}
		}
	}
	f.found[variable] = found
	return found
}
