package varying

import (
	"go/token"
	"go/types"
	"slices"

	"example.com/answertable/gen/internal/inspect/reach"
	"example.com/answertable/gen/internal/inspect/usercode"
)

// inOtherModules judges the constants and variables that the code names there. Their functions and types are
// taken on trust.
func (j *Judge) inOtherModules(r *reach.Reach) (found []Difference) {
	for _, use := range r.Uses {
		d := j.foreignValue(use.Name)
		if d == nil {
			continue
		}
		for _, source := range j.sourcesOf(d) {
			if !j.index.IsConstrained(source.File) {
				continue
			}
			if other := j.otherVersion(j.index.InEveryBuild(source.In).Lookup(source.Ident)); other != nil {
				how := "which has another value in other builds (" + j.where(other) + ")"
				found = append(found, Difference{Use: use, How: how, Holds: j.agreeingOn(source.File, false)})
			}
		}
	}
	return found
}

// foreignValue returns the declaration of another module's constant or variable. It is nil for any other name.
func (j *Judge) foreignValue(name usercode.Name) *usercode.Declaration {
	switch j.foreign(name).(type) {
	case *types.Const, *types.Var:
		return j.index.InSolversBuild(name)
	}
	return nil
}

// foreign returns what another module declares for a name, or nil.
func (j *Judge) foreign(name usercode.Name) types.Object {
	if name.In.IsLocal() || name.In.Missing() != nil {
		return nil
	}
	return j.types.Load(name.In).Scope().Lookup(name.Ident)
}

// sourcesOf lists a declaration, and for a constant, all those that it is computed from.
func (j *Judge) sourcesOf(d *usercode.Declaration) []*usercode.Declaration {
	sources := []*usercode.Declaration{d}
	for i := 0; i < len(sources) && d.Kind == token.CONST; i++ {
		for _, name := range j.index.MentionsOf(sources[i]).Names {
			other := j.index.InSolversBuild(name)
			if other != nil && other.Kind == token.CONST && !slices.Contains(sources, other) {
				sources = append(sources, other)
			}
		}
	}
	return sources
}
