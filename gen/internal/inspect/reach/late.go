package reach

import (
	"slices"

	"example.com/answertable/gen/internal/inspect/unit"
	"example.com/answertable/gen/internal/inspect/writes"
)

// A LateVariable is one that a table's own code reads, and that other code may write after start-up. The table's
// program never runs that code.
type LateVariable struct {
	unit.Use
	Writes []LateWrite
}

// A LateWrite is one place that may write it then.
type LateWrite struct {
	writes.Write
	// Callers has the writer's unit, and then those that can call it, from the nearest.
	Callers []*unit.Unit
	// Causes has those of them that may run after start-up, whoever calls them.
	Causes []*unit.Unit
}

// Late lists such variables in some code. One that the solver or the source writes itself is its scratch
// state or its memo, and is left out.
func (f *Finder) Late(r *Reach) (late []LateVariable) {
	for _, read := range r.Reads {
		all := f.writes.To(read.Name)
		variable := LateVariable{Use: read}
		for _, write := range all {
			excuses := func(own writes.Write) bool {
				return r.roles[own.Unit] == inSolver && (own.Field == "" || own.Field == write.Field)
			}
			// A verifier runs once all the answers are saved, so what it does itself is no part of the program.
			isVerifiers := write.Unit.Decl.Name == r.subject.verifier
			if !r.matters(write) || isVerifiers || slices.ContainsFunc(all, excuses) {
				continue
			}
			if found := f.lateWrite(r, write); found.Causes != nil {
				variable.Writes = append(variable.Writes, found)
			}
		}
		if variable.Writes != nil {
			late = append(late, variable)
		}
	}
	return late
}

// lateWrite climbs from a write through its callers. It has no causes if only start-up or the table's own code
// can run it.
func (f *Finder) lateWrite(r *Reach, write writes.Write) LateWrite {
	found := LateWrite{Write: write}
	isCalled := false // in the table's program
	isSeen := map[*unit.Unit]bool{write.Unit: true}
	for waiting := []*unit.Unit{write.Unit}; len(waiting) > 0; waiting = waiting[1:] {
		u := waiting[0]
		if r.roles[u] > atStartUp || u.Kind == unit.StartUp && r.program[u.Decl.In] {
			isCalled = true
			continue
		}
		found.Callers = append(found.Callers, u)
		if f.runsLate(r, u) {
			found.Causes = append(found.Causes, u)
			continue
		}
		for _, caller := range f.units.Callers(u.Decl, f.writes.PackagesNaming(u.Decl)) {
			if !isSeen[caller] {
				isSeen[caller] = true
				waiting = append(waiting, caller)
			}
		}
	}

	// What nothing calls was most likely called until the table took its variable's place.
	isForTests := func(u *unit.Unit) bool { return f.units.IsInTests(u.Decl) }
	if found.Causes == nil && !isCalled && !slices.ContainsFunc(found.Callers, isForTests) {
		found.Causes = found.Callers[len(found.Callers)-1:]
	}
	return found
}

// runsLate reports whether a unit may run after start-up, with no caller in the user's code.
func (f *Finder) runsLate(r *Reach, u *unit.Unit) bool {
	d := u.Decl
	switch {
	case !f.units.IsCalledByName(u): // a stored function, or the start-up of another program
		return true
	case f.named[d.Name]: // another table's code, or a verifier
		return true
	case d.In.Name == "main":
		return d.Ident == "main"
	case r.subject.Output.Name == "main" && d.At.IsExported():
		// No other module is in the table's program, so a registry that start-up fills is complete
		// unless the module's own code adds to it later.
		return f.startUpCalling(u, r.program) == nil
	}
	return d.At.IsExported()
}
