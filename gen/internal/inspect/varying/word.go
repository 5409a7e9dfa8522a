package varying

import (
	"go/types"

	"example.com/answertable/gen/internal/inspect/builds"
	"example.com/answertable/gen/internal/inspect/reach"
	"example.com/answertable/gen/internal/inspect/unit"
)

// WordIn tells where a table's code has something whose value may follow the width of a word: a uint or a
// uintptr other than as a shift's count, or a name such as math.MaxInt. It is empty if there is none.
func (j *Judge) WordIn(t *reach.Subject) string {
	for _, r := range j.finder.Of(t) {
		for _, u := range r.Units {
			if u.Word != nil {
				return "a uint or a uintptr at " + j.index.Where(u.Word)
			}
		}
		for _, use := range r.Uses {
			if j.followsWord(use) {
				return use.String()
			}
		}
	}
	return ""
}

// followsWord judges a name from another module. A function counts only where the config names it, since the
// user's own code shows the types of its calls.
func (j *Judge) followsWord(use unit.Use) bool {
	switch object := j.foreign(use.Name).(type) {
	case *types.Const:
		d := j.index.InSolversBuild(use.Name)
		return d != nil && j.dependenceOf(d).followsWidth
	case *types.Func:
		signature := object.Signature()
		for _, tuple := range []*types.Tuple{signature.Params(), signature.Results()} {
			for variable := range tuple.Variables() {
				if use.At == nil && unit.IsWord(variable.Type()) {
					return true
				}
			}
		}
	}
	return false
}

// IsForArchitectures reports whether a table's build names some, and its answers may follow their word.
func (j *Judge) IsForArchitectures(t *reach.Subject) bool {
	return builds.Condition{Expr: t.Settings.Build}.NamesArchitecture() && j.WordIn(t) != ""
}
