// Package varying tells which of a table's answers may differ between builds, from what it reaches.
//
//	var errnos = map[string]syscall.Errno{"again": syscall.EAGAIN} // 11 on Linux, 35 on macOS
//
// A table of errnos is constrained: it names a constant that only some builds have. One that takes
// math.MaxInt for infinity follows the width of a word, and is the same wherever that is.
package varying

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/builds"
	"example.com/answertable/gen/internal/inspect/reach"
	"example.com/answertable/gen/internal/inspect/usercode"
)

// A Variation is how a table's answers may differ between builds. The zero value is not at all.
type Variation struct {
	Constrained []string         // what it reaches that other builds lack, or have another of
	Holds       builds.Condition // the builds that agree with the solver's on all of those
	Width       []string         // what it reaches that follows the width of a word
}

func (v *Variation) constrain(what string, holds builds.Condition) {
	if !slices.Contains(v.Constrained, what) {
		v.Constrained = append(v.Constrained, what)
	}
	v.Holds = v.Holds.AndOnce(holds)
}

// A Judge tells what varies.
type Judge struct {
	*Values
	types  *usercode.Types
	finder *reach.Finder

	own map[*reach.Subject]Variation
}

// NewJudge returns one for the tables that finder knows.
func NewJudge(values *Values, types *usercode.Types, finder *reach.Finder) *Judge {
	return &Judge{
		Values: values,
		types:  types,
		finder: finder,
		own:    map[*reach.Subject]Variation{},
	}
}

// Of returns a table's variation, whatever its own build says.
func (j *Judge) Of(t *reach.Subject) Variation { return j.through(t, map[*reach.Subject]bool{}) }

// through adds what a table gets from those that it looks up. The build of such a one settles where
// its answers hold.
func (j *Judge) through(t *reach.Subject, visited map[*reach.Subject]bool) Variation {
	visited[t] = true
	own := j.ofOwn(t)
	v := Variation{Constrained: slices.Clone(own.Constrained), Holds: own.Holds, Width: slices.Clone(own.Width)}
	for _, other := range j.finder.Own(t).LookedUp {
		settings := other.Settings
		if visited[other] || settings.HasBuild && settings.Build == nil {
			continue
		}
		theirs := j.through(other, visited)
		v.Width = append(v.Width, theirs.Width...)
		if settings.HasBuild && theirs.Constrained != nil {
			v.constrain("the table "+settings.Name, builds.Condition{Expr: settings.Build})
			continue
		}
		for _, what := range theirs.Constrained {
			v.constrain(what, theirs.Holds)
		}
	}
	return v
}

func (j *Judge) ofOwn(t *reach.Subject) Variation {
	if v, known := j.own[t]; known {
		return v
	}
	var v Variation
	reached := j.finder.Own(t)
	isUnconstrained := func(f *usercode.File) bool { return !j.index.IsConstrained(f) }
	alwaysLinked := j.index.LinkedThrough(isUnconstrained, t.Packages()...)
	for _, d := range reached.Declarations {
		if j.hasOtherMeaning(d) {
			v.constrain(j.index.Describe(cmp.Or(j.index.InSolversBuild(d.Name), d)), j.agreeingOn(d.File, d.IsLeftOut))
		}
		if d.RunsAtStartUp() && !alwaysLinked[d.In] {
			v.constrain(j.index.Describe(d), j.agreeingOnImport(d.In, t))
		}
		if holds, ok := j.callsOutOfGo(d); ok {
			v.constrain(j.index.Describe(d), holds)
		}
		if j.followsWidth(d, reached) {
			v.Width = append(v.Width, j.index.Describe(d))
		}
	}
	for _, name := range t.Roots {
		if isWidthFunc(name) {
			v.Width = append(v.Width, name.String())
		}
	}
	for _, name := range reached.Foreign {
		j.addForeign(&v, name)
	}
	j.own[t] = v
	return v
}

// hasOtherMeaning reports whether some build that needs a declaration's name has something else
// there. A function or a type that only some builds have is the same in all of those.
func (j *Judge) hasOtherMeaning(d *usercode.Declaration) bool {
	switch {
	case !j.index.IsConstrained(d.File):
		return false
	case d.Kind == token.CONST, d.Kind == token.VAR, d.IsInit():
		return true
	case d.Receiver != "":
		return j.isOptional(d)
	}
	isPredeclared := types.Universe.Lookup(d.Ident) != nil
	return len(j.index.Lookup(d.Name)) > 1 || isPredeclared || j.finder.TableBehind(d.Name) != nil
}

// isOptional reports whether some build has a method's type without it.
func (j *Judge) isOptional(method *usercode.Declaration) bool {
	lacksIt := j.index.ConditionOf(method.File).With(gotool.Tag).Not()
	receivers := j.index.Lookup(usercode.Name{In: method.In, Ident: method.Receiver})
	return slices.ContainsFunc(receivers, func(typ *usercode.Declaration) bool {
		return j.index.ConditionOf(typ.File).With(gotool.Tag).And(lacksIt).Possible()
	})
}

// agreeingOn is the builds that have a file if the solver's does, and otherwise lack it.
func (j *Judge) agreeingOn(f *usercode.File, isLeftOut bool) builds.Condition {
	hasIt := j.index.ConditionOf(f).With(gotool.Tag)
	if isLeftOut {
		return hasIt.Not()
	}
	return hasIt
}

// agreeingOnImport is the builds that agree on each file through which a table's packages may import p.
func (j *Judge) agreeingOnImport(p *gotool.Package, t *reach.Subject) builds.Condition {
	byPath := func(a, b *gotool.Package) int { return cmp.Compare(a.ImportPath, b.ImportPath) }
	var holds builds.Condition
	for _, importer := range slices.SortedFunc(maps.Keys(j.index.Linked(t.Packages()...)), byPath) {
		leadsThere := func(spec *ast.ImportSpec) bool { return j.index.Linked(j.index.Imported(importer, spec))[p] }
		included := j.index.Included(importer)
		for _, f := range j.index.FilesOf(importer) {
			if j.index.IsConstrained(f) && slices.ContainsFunc(f.Imports, leadsThere) {
				holds = holds.AndOnce(j.agreeingOn(f, !slices.Contains(included, f)))
			}
		}
	}
	return holds
}

// callsOutOfGo reports whether a declaration is written in assembly, or names something of C's. Those
// are the same only on one platform.
func (j *Judge) callsOutOfGo(d *usercode.Declaration) (holds builds.Condition, ok bool) {
	host := j.index.Tool.Host
	holds = j.agreeingOn(d.File, d.IsLeftOut)
	function, isFunc := d.Node.(*ast.FuncDecl)
	importsC := slices.ContainsFunc(d.File.Imports, func(spec *ast.ImportSpec) bool {
		return usercode.ImportPath(spec) == "C"
	})
	switch {
	case isFunc && function.Body == nil:
		return holds.AndOnce(builds.Tagged(host.Arch)), true
	case importsC && slices.Contains(j.index.MentionsOf(d).Names, usercode.Name{In: d.In, Ident: "C"}):
		return holds.AndOnce(builds.Tagged(host.OS)).AndOnce(builds.Tagged(host.Arch)), true
	}
	return holds, false
}

// addForeign judges a name from another module. Its functions and its types are taken on trust.
func (j *Judge) addForeign(v *Variation, name usercode.Name) {
	if name.In.Missing() != nil {
		return
	}
	switch j.types.Load(name.In).Scope().Lookup(name.Ident).(type) {
	case *types.Const, *types.Var:
	default:
		return
	}
	d := j.index.InSolversBuild(name)
	if d == nil {
		return
	}
	depends := j.dependenceOf(d)
	for _, f := range depends.constrained {
		v.constrain(name.String(), j.agreeingOn(f, false))
	}
	if depends.followsWidth {
		v.Width = append(v.Width, name.String())
	}
}
