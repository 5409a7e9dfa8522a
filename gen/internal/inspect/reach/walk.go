package reach

import (
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/inspect/unit"
	"example.com/answertable/gen/internal/inspect/usercode"
	"example.com/answertable/gen/internal/inspect/writes"
	"example.com/answertable/gen/internal/table/naming"
)

// A walk is a reach in the making.
type walk struct {
	*Finder
	*Reach

	waiting []*unit.Unit
	isUsed  map[usercode.Name]bool
	isRead  map[usercode.Name]bool // by its own code
	isBuilt map[usercode.Name]bool // the variables whose start-up has joined

	// These wait for the code that may make them run, or matter.
	methods  map[string][]*usercode.Declaration // of its types, by name
	selected map[string]role                    // from interfaces
	stored   map[unit.Arity][]*unit.Unit        // by start-up code
	called   map[unit.Arity]role
	written  map[string][]fieldWrite // by the field
	climbed  map[StartUpWrite]bool
}

type fieldWrite struct {
	writes.Write
	variable usercode.Name
}

// from walks from one of a table's functions, from its setup, and from some more names.
func (f *Finder) from(t *Subject, function *config.Func, names []usercode.Name) *Reach {
	w := &walk{
		Finder:   f,
		Reach:    &Reach{subject: t, roles: map[*unit.Unit]role{}, fields: map[string]bool{}},
		isUsed:   map[usercode.Name]bool{},
		isRead:   map[usercode.Name]bool{},
		isBuilt:  map[usercode.Name]bool{},
		methods:  map[string][]*usercode.Declaration{},
		selected: map[string]role{},
		stored:   map[unit.Arity][]*unit.Unit{},
		called:   map[unit.Arity]role{},
		written:  map[string][]fieldWrite{},
		climbed:  map[StartUpWrite]bool{},
	}
	w.program = f.units.Linked(t.packages...)
	w.start(function, inSolver)
	w.start(t.Settings.Setup, inSetup)
	for _, name := range names {
		w.follow(unit.Use{Name: name}, inSolver)
	}

	for ; len(w.waiting) > 0; w.waiting = w.waiting[1:] {
		w.visit(w.waiting[0])
	}
	w.Units = slices.SortedFunc(maps.Keys(w.roles), unit.Compare)
	return w.Reach
}

// start follows what one of the config's keys names, if it is set.
func (w *walk) start(function *config.Func, as role) {
	name, ok := w.Named(w.subject.Config, function)
	if !ok {
		return
	}
	w.follow(unit.Use{Name: name}, as)
	if !name.In.IsLocal() {
		return
	}
	for _, d := range w.units.Lookup(name) {
		for _, field := range w.fieldsInAnswers(d, function) {
			w.selectField(field)
		}
		if function.Args != "" {
			call, _ := parser.ParseExpr(function.Call()) // the config has checked it
			w.add(w.units.OfCall(d, call), as)
		}
	}
}

// fieldsInAnswers lists the fields on the way from a solver or a source to its answers, and those in them.
func (w *walk) fieldsInAnswers(d *usercode.Declaration, function *config.Func) []string {
	object := w.units.Info(d).Defs[d.At]
	if object == nil {
		return nil
	}
	given := []types.Type{object.Type()}
	if signature, ok := object.Type().Underlying().(*types.Signature); ok {
		given = nil
		for result := range signature.Results().Variables() {
			given = append(given, result.Type())
		}
	}

	names := slices.Clone(function.Fields)
	for _, t := range given {
		for _, name := range function.Fields {
			if field, _, _ := types.LookupFieldOrMethod(t, true, object.Pkg(), name); field != nil {
				t = field.Type()
			}
		}
		_, fields := unit.Parts(t)
		names = append(names, fields...)
	}
	return names
}

func (w *walk) add(u *unit.Unit, as role) {
	if w.roles[u] < as {
		w.roles[u] = as
		w.waiting = append(w.waiting, u)
	}
}

func (w *walk) addDeclaration(d *usercode.Declaration, as role) {
	for _, u := range w.units.Of(d) {
		w.add(u, as)
	}
}

// visit adds all that a unit leads to.
func (w *walk) visit(u *unit.Unit) {
	as := w.roles[u]
	for _, use := range u.Uses {
		if !use.IsIdle {
			w.follow(use, as)
		}
	}
	for _, needed := range u.Needs {
		w.add(needed, as)
	}
	for _, field := range u.Fields {
		w.selectField(field)
	}
	for _, name := range u.Methods {
		w.selectMethod(name, as)
	}
	for _, arity := range u.Calls {
		w.callValues(arity, as)
	}
	for _, stored := range u.Stores {
		if as > atStartUp {
			w.add(stored, as)
			continue
		}
		w.stored[stored.Arity] = append(w.stored[stored.Arity], stored)
		w.add(stored, w.called[stored.Arity])
	}
}

// selectMethod adds the methods with a name, of all the types that the code has.
func (w *walk) selectMethod(name string, as role) {
	if w.selected[name] >= as {
		return
	}
	w.selected[name] = as
	for _, method := range w.methods[name] {
		w.addDeclaration(method, as)
	}
}

// callValues adds the function values that start-up has stored, and that a call could be of.
func (w *walk) callValues(arity unit.Arity, as role) {
	if w.called[arity] >= as {
		return
	}
	w.called[arity] = as
	for _, stored := range w.stored[arity] {
		w.add(stored, as)
	}
}

// follow adds what a name stands for, in every build.
func (w *walk) follow(use unit.Use, as role) {
	if use.IsWriteOnly {
		return
	}
	isNew := !w.isUsed[use.Name]
	if isNew {
		w.isUsed[use.Name] = true
		w.Uses = append(w.Uses, use)
	}
	if !use.In.IsLocal() {
		return
	}
	if isNew {
		w.lookUp(use)
		w.addMethodsOf(use.Name)
	}

	for _, d := range w.units.Lookup(use.Name) {
		if d.Kind == token.VAR {
			w.readVariable(d, use, as)
			continue
		}
		w.addDeclaration(d, as)
	}
}

// addMethodsOf makes those of a type known, if the name is a type's.
func (w *walk) addMethodsOf(typ usercode.Name) {
	for _, method := range w.units.MethodsOf(typ) {
		name := method.At.Name
		w.methods[name] = append(w.methods[name], method)
		if as := w.selected[name]; as > 0 {
			w.addDeclaration(method, as)
		}
	}
}

// lookUp notes a name that a table declares. Each table is solved in a program of its own, so only its
// types come over, whose methods may be called on its answers.
func (w *walk) lookUp(use unit.Use) {
	t := w.TableBehind(use.Name)
	if t == nil {
		return
	}
	readsAnswers := naming.IsAccessor(t.Settings.Name, use.Ident)
	w.LookedUp = append(w.LookedUp, Lookup{Table: t, Use: use, ReadsAnswers: readsAnswers})
	code, ok := w.Named(t.Config, t.Settings.Code())
	if !ok || !code.In.IsLocal() {
		return
	}
	for _, d := range w.units.Lookup(code) {
		for _, name := range w.units.MentionsOf(d).Names {
			if name.In.IsLocal() {
				w.addMethodsOf(name)
			}
		}
	}
}
