// Package reach finds the code that a table's answers may depend on.
//
// Take a table with from = "cubes":
//
//	const size = 100
//
//	var cubes [size]int
//
//	func init()      { fill() }
//	func fill()      { for i := range cubes { cubes[i] = cube(i) } }
//	func cube(i int) int { return i * i * i }
//	func main()      { println(cubes[3]) }
//
// It reaches cubes, which its config names, and size, which that names. It reaches init, which comes
// to the variable, and so fill and cube. It does not reach main.
//
// Reach goes by names, through the files of every build of the user's module. So it may hold too
// much, and is the same on any machine. A declaration leads to:
//
//   - each declaration of a name that it mentions
//   - each method, if it is a type
//   - each init or initialiser that leads to it, if it is a variable
//   - what another table reaches, if it looks that up
package reach

import (
	"cmp"
	"go/token"
	"maps"
	"slices"

	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/usercode"
)

// A Reach is the code behind one table.
type Reach struct {
	Declarations []*usercode.Declaration // the user's, in the order of [usercode.Compare]
	Foreign      []usercode.Name         // what those, or the config, name in other modules
	LookedUp     []*Subject
}

// A Finder finds the reach of the tables in one run.
type Finder struct {
	index  *usercode.Index
	tables map[usercode.Name]*Subject // by the names of their accessors
	own    map[*Subject]*Reach
}

// NewFinder returns one that knows of no table yet.
func NewFinder(index *usercode.Index) *Finder {
	return &Finder{index: index, tables: map[usercode.Name]*Subject{}, own: map[*Subject]*Reach{}}
}

// Of returns all that a table reaches.
func (f *Finder) Of(t *Subject) *Reach {
	w := f.newWalk()
	w.tables[t] = true
	for waiting := []*Subject{t}; len(waiting) > 0; waiting = waiting[1:] {
		own := f.Own(waiting[0])
		for _, d := range own.Declarations {
			w.declarations[d] = true
		}
		for _, name := range own.Foreign {
			w.foreign[name] = true
		}
		for _, other := range own.LookedUp {
			if !w.tables[other] {
				waiting = append(waiting, other)
			}
			w.tables[other] = true
		}
	}
	delete(w.tables, t)
	return w.reach()
}

// Own is [Finder.Of] without what lies behind lookups. Each table is solved in a program of its own,
// so no variable carries anything from one to another.
func (f *Finder) Own(t *Subject) *Reach {
	if f.own[t] == nil {
		f.own[t] = f.From(t.Roots, nil, t.Packages())
	}
	return f.own[t]
}

// From returns the reach of some names and some declarations, in a program that has some packages.
// It stops at lookups.
func (f *Finder) From(names []usercode.Name, declarations []*usercode.Declaration, linked []*gotool.Package) *Reach {
	w := f.newWalk()
	w.users = f.usersAtStartUp(linked)
	for _, name := range names {
		w.follow(name)
	}
	for _, d := range declarations {
		w.add(d)
	}
	w.finish()
	return w.reach()
}

// next lists what a declaration leads to by itself, in the user's module.
func (f *Finder) next(d *usercode.Declaration) []*usercode.Declaration {
	var next []*usercode.Declaration
	for _, name := range f.index.MentionsOf(d).Names {
		if name.In.IsLocal() {
			next = append(next, f.index.Lookup(name)...)
		}
	}
	if d.Kind == token.TYPE {
		next = append(next, f.index.MethodsOf(d.Name)...)
	}
	return next
}

// users holds, for a declaration, those that lead to it.
type users map[*usercode.Declaration][]*usercode.Declaration

// usersAtStartUp covers all that the start-up of some packages, and of those that they import, leads to.
func (f *Finder) usersAtStartUp(packages []*gotool.Package) users {
	found := users{}
	var waiting []*usercode.Declaration
	for p := range f.index.Linked(packages...) {
		for _, d := range f.index.StartUp(p) {
			found[d] = nil
			waiting = append(waiting, d)
		}
	}
	for ; len(waiting) > 0; waiting = waiting[1:] {
		for _, used := range f.next(waiting[0]) {
			if _, known := found[used]; !known {
				waiting = append(waiting, used)
			}
			found[used] = append(found[used], waiting[0])
		}
	}
	return found
}

// A walk is a reach in the making.
type walk struct {
	*Finder
	declarations map[*usercode.Declaration]bool
	foreign      map[usercode.Name]bool
	tables       map[*Subject]bool
	waiting      []*usercode.Declaration // whose names are yet to be followed

	users   users
	climbed map[*usercode.Declaration]bool // known to lead to a reached variable
}

func (f *Finder) newWalk() *walk {
	return &walk{
		Finder:       f,
		declarations: map[*usercode.Declaration]bool{},
		foreign:      map[usercode.Name]bool{},
		tables:       map[*Subject]bool{},
		climbed:      map[*usercode.Declaration]bool{},
	}
}

func (w *walk) follow(name usercode.Name) {
	if !name.In.IsLocal() {
		w.foreign[name] = true
		return
	}
	for _, d := range w.index.Lookup(name) {
		w.add(d)
	}
	if t := w.TableBehind(name); t != nil {
		w.tables[t] = true
	}
}

func (w *walk) add(d *usercode.Declaration) {
	if !w.declarations[d] {
		w.declarations[d] = true
		w.waiting = append(w.waiting, d)
	}
}

// finish goes on until nothing new turns up.
func (w *walk) finish() {
	for ; len(w.waiting) > 0; w.waiting = w.waiting[1:] {
		d := w.waiting[0]
		for _, name := range w.index.MentionsOf(d).Names {
			w.follow(name)
		}
		switch d.Kind {
		case token.TYPE:
			for _, method := range w.index.MethodsOf(d.Name) {
				w.add(method)
			}
		case token.VAR:
			w.climb(d)
		}
	}
}

// climb adds the start-up code that leads to a declaration.
func (w *walk) climb(d *usercode.Declaration) {
	if w.climbed[d] {
		return
	}
	w.climbed[d] = true
	if d.RunsAtStartUp() {
		w.add(d)
	}
	for _, user := range w.users[d] {
		w.climb(user)
	}
}

func (w *walk) reach() *Reach {
	byPath := func(a, b usercode.Name) int {
		return cmp.Or(cmp.Compare(a.In.ImportPath, b.In.ImportPath), cmp.Compare(a.Ident, b.Ident))
	}
	byName := func(a, b *Subject) int { return byPath(a.Name(), b.Name()) }
	return &Reach{
		Declarations: slices.SortedFunc(maps.Keys(w.declarations), usercode.Compare),
		Foreign:      slices.SortedFunc(maps.Keys(w.foreign), byPath),
		LookedUp:     slices.SortedFunc(maps.Keys(w.tables), byName),
	}
}
