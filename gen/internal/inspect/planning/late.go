package planning

import (
	"fmt"
	"go/ast"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/inspect/reach"
	"example.com/answertable/gen/internal/inspect/unit"
	"example.com/answertable/gen/internal/inspect/usercode"
)

// explainLate is the message for a table that would be made before its variables are written.
func (c *planner) explainLate(t *Plan, late []reach.LateVariable) string {
	var lines, spelt []string
	var names []usercode.Name
	var writes []reach.LateWrite
	for _, variable := range late {
		lines = append(lines, fmt.Sprintf("%s, which %s may write after start-up",
			c.spellUse(t.Output, variable.Use), c.spellWriters(t, variable.Writes)))
		names = append(names, variable.Name)
		spelt = append(spelt, inMessage(t.Output, variable.Name))
		writes = append(writes, variable.Writes...)
	}
	it, holds := "it", spelt[0]
	if len(late) > 1 {
		it, holds = "them", "those"
	}

	remedies := []string{
		"To fill " + it + " first, " + c.adviseSetup(t, writes),
		"If the table should use " + holds + " as start-up leaves " + it + ", " + t.addUnaffected(names),
	}
	if filler := commonCaller(writes); filler != nil && len(paramsOf(filler)) > 0 { // such as Register
		slices.Reverse(remedies)
	}
	return sentences("table "+t.Name+" reads ", "It also reads ", lines) + "\n" + strings.Join(remedies, "\n")
}

// spellWriters names the functions that have some writes, each with those that can call it late.
func (c *planner) spellWriters(t *Plan, writes []reach.LateWrite) string {
	var writers []string
	isListed := map[*unit.Unit]bool{}
	for _, write := range writes {
		if isListed[write.Unit] {
			continue
		}
		isListed[write.Unit] = true
		var callers []string
		for _, cause := range write.Causes {
			if cause != write.Unit {
				callers = append(callers, spellUnit(t, cause))
			}
		}
		place := c.Where(write.At)
		if callers != nil {
			place += ", called by " + someOf(callers)
		}
		writers = append(writers, fmt.Sprintf("%s (%s)", spellUnit(t, write.Unit), place))
	}
	return someOf(writers)
}

func spellUnit(t *Plan, u *unit.Unit) string {
	name := inMessage(t.Output, u.Decl.Name)
	if u.Kind == unit.Stored {
		return "a function value in " + name
	}
	return name
}

// someOf lists the first few names, and counts the rest.
func someOf(names []string) string {
	last := len(names) - 1
	switch {
	case last == 0:
		return names[0]
	case last < mostListed:
		return strings.Join(names[:last], ", ") + " or " + names[last]
	}
	return fmt.Sprintf("%s or %d more", strings.Join(names[:mostListed], ", "), len(names)-mostListed)
}

// adviseSetup ends a sentence with the way to have some writes done before the table is made.
func (c *planner) adviseSetup(t *Plan, writes []reach.LateWrite) string {
	filler := commonCaller(writes)
	isOfOtherProgram := func(w reach.LateWrite) bool { return w.Causes[0].Kind == unit.StartUp }
	switch {
	case !slices.ContainsFunc(writes, func(w reach.LateWrite) bool { return !isOfOtherProgram(w) }):
		return fmt.Sprintf("add this line to a file of package %s:\n\timport _ %q",
			t.Output.Name, writes[0].Causes[0].Decl.In.ImportPath)
	case t.Setup != nil:
		return "have the setup " + t.Setup.Name + " run that code too."
	case filler == nil:
		return "put that code in one function, and name the function in setup."
	}
	call := inConfig(t.Output, filler.Name)
	if params := paramsOf(filler); params != nil {
		return fmt.Sprintf("add this line, with a value for each parameter:\n\tsetup = %q",
			call+"("+strings.Join(params, ", ")+")")
	}
	return fmt.Sprintf("add:\n\tsetup = %q", call)
}

// commonCaller returns a function that setup can name, and that can call all of some writes: the nearest one
// without parameters, or else the furthest. It is nil if there is none.
func commonCaller(writes []reach.LateWrite) (found *usercode.Declaration) {
	for _, u := range writes[0].Callers {
		d := u.Decl
		isFunction := u.Kind == unit.Named && d.Receiver == "" && d.Ident != "main" && !d.IsLeftOut
		lacksIt := func(w reach.LateWrite) bool { return !slices.Contains(w.Callers, u) }
		if !isFunction || slices.ContainsFunc(writes, lacksIt) {
			continue
		}
		if paramsOf(d) == nil {
			return d
		}
		found = d
	}
	return found
}

func paramsOf(function *usercode.Declaration) (names []string) {
	for _, field := range function.Node.(*ast.FuncDecl).Type.Params.List {
		for _, name := range field.Names {
			names = append(names, name.Name)
		}
		if field.Names == nil {
			names = append(names, "_")
		}
	}
	return names
}
