package reach

import (
	"maps"
	"slices"

	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/unit"
	"example.com/answertable/gen/internal/inspect/usercode"
	"example.com/answertable/gen/internal/inspect/writes"
)

// readVariable adds a variable's initialiser, and the start-up code that writes it.
func (w *walk) readVariable(d *usercode.Declaration, use unit.Use, as role) {
	if as > atStartUp && !w.isRead[d.Name] {
		w.isRead[d.Name] = true
		w.Reads = append(w.Reads, use)
	}
	for _, u := range w.units.Of(d) {
		w.add(u, atStartUp)
		for _, stored := range u.Stores {
			if w.units.IsCalledByName(stored) {
				w.add(stored, as)
			}
		}
	}

	if w.isBuilt[d.Name] {
		return
	}
	w.isBuilt[d.Name] = true
	for _, write := range w.writes.To(d.Name) {
		if w.matters(write) {
			w.climb(write.Unit, d.Name)
		} else {
			w.written[write.Field] = append(w.written[write.Field], fieldWrite{Write: write, variable: d.Name})
		}
	}
}

// matters reports whether the code may read what a write changes.
func (r *Reach) matters(write writes.Write) bool { return write.Field == "" || r.fields[write.Field] }

// selectField notes a field that the code reads, so that the writes to it matter.
func (w *walk) selectField(name string) {
	w.fields[name] = true
	for _, write := range w.written[name] {
		w.climb(write.Unit, write.variable)
	}
	delete(w.written, name)
}

// climb adds the program's start-up code that can call a writer of a variable.
func (w *walk) climb(writer *unit.Unit, variable usercode.Name) {
	for _, u := range w.startUpCalling(writer, w.program) {
		write := StartUpWrite{Unit: u, Variable: variable}
		if !w.climbed[write] {
			w.climbed[write] = true
			w.Writers = append(w.Writers, write)
			w.add(u, atStartUp)
		}
	}
}

// startUpCalling lists the start-up code of a program that is a unit, or can call it.
func (f *Finder) startUpCalling(called *unit.Unit, program map[*gotool.Package]bool) (found []*unit.Unit) {
	isSeen := map[*unit.Unit]bool{called: true}
	for waiting := []*unit.Unit{called}; len(waiting) > 0; waiting = waiting[1:] {
		u := waiting[0]
		if !program[u.Decl.In] {
			continue
		}
		if u.Kind == unit.StartUp {
			found = append(found, u)
		}
		if !f.units.IsCalledByName(u) {
			continue
		}
		packages := []*gotool.Package{u.Decl.In}
		if u.Decl.At.IsExported() {
			packages = slices.SortedFunc(maps.Keys(program), gotool.ByImportPath)
		}
		for _, caller := range f.units.Callers(u.Decl, packages) {
			if !isSeen[caller] {
				isSeen[caller] = true
				waiting = append(waiting, caller)
			}
		}
	}
	return found
}
