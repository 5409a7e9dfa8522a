// Package varying tells what a table's code uses that another build has otherwise.
//
//	var errnos = map[string]syscall.Errno{"again": syscall.EAGAIN} // 11 on Linux, 35 on macOS
//
// A table of errnos would hold the answers of one platform. What only some builds have, and what all of those
// declare alike, is no difference.
package varying

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/builds"
	"example.com/answertable/gen/internal/inspect/reach"
	"example.com/answertable/gen/internal/inspect/unit"
	"example.com/answertable/gen/internal/inspect/usercode"
)

// A Difference is something in a table's code that another build has otherwise.
type Difference struct {
	unit.Use                  // its name is the one that unaffected_by takes
	How      string           // as in "which m_windows.go:3 declares otherwise"
	Holds    builds.Condition // the builds that agree with the solver's on it
}

// A Judge finds those.
type Judge struct {
	*Values
	types  *usercode.Types
	finder *reach.Finder
}

// NewJudge returns one for the tables that finder knows.
func NewJudge(values *Values, types *usercode.Types, finder *reach.Finder) *Judge {
	return &Judge{Values: values, types: types, finder: finder}
}

// Of returns the differences in a table's code, whatever its own build says, apart from those that its config
// says it is unaffected by.
func (j *Judge) Of(t *reach.Subject) []Difference { return j.through(t, nil) }

// through is Of for a table that some others look up.
func (j *Judge) through(t *reach.Subject, above []*reach.Subject) (all []Difference) {
	add := func(d Difference) {
		i := slices.IndexFunc(all, func(known Difference) bool { return known.Name == d.Name })
		switch {
		case j.finder.IsUnaffected(t, d.Name):
		case i < 0:
			all = append(all, d)
		default:
			all[i].Holds = all[i].Holds.AndOnce(d.Holds)
		}
	}
	above = append(slices.Clip(above), t)
	for _, r := range j.finder.Of(t) {
		for _, d := range slices.Concat(j.inDeclarations(r), j.inStartUp(t, r), j.inOtherModules(r)) {
			add(d)
		}
		for _, lookup := range r.LookedUp {
			other := lookup.Table
			if other.Settings.Build == nil || slices.Contains(above, other) {
				continue
			}
			if j.through(other, above) != nil || j.IsForArchitectures(other) {
				lookup.Use.Name = other.Name()
				how := fmt.Sprintf("a table whose answers hold only for build = %q", other.Settings.Build)
				add(Difference{Use: lookup.Use, How: how, Holds: builds.Condition{Expr: other.Settings.Build}})
			}
		}
	}
	return all
}

// inDeclarations judges the user's own.
func (j *Judge) inDeclarations(r *reach.Reach) (found []Difference) {
	for _, u := range r.Units {
		d := u.Decl
		how, holds := j.howItDiffers(d)
		if how == "" {
			continue
		}
		use := r.UseOf(d.Name)
		if d.Receiver != "" {
			how = "whose method " + d.At.Name + strings.TrimPrefix(how, "which")
			use.Ident = d.Receiver
		}
		if use.At == nil {
			use.At = d.At
		}
		found = append(found, Difference{Use: use, How: how, Holds: holds})
	}
	return found
}

// howItDiffers is empty for a declaration that means the same in every build that needs it.
func (j *Judge) howItDiffers(d *usercode.Declaration) (how string, holds builds.Condition) {
	host := j.index.Tool.Host
	holds = j.agreeingOn(d.File, d.IsLeftOut)
	here := j.where(d)
	if function, isFunc := d.Node.(*ast.FuncDecl); isFunc && function.Body == nil {
		return "which is written in assembly (" + here + ")", holds.AndOnce(builds.Tagged(host.Arch))
	}
	if j.callsC(d) {
		return "which uses C (" + here + ")", holds.AndOnce(builds.Tagged(host.OS)).AndOnce(builds.Tagged(host.Arch))
	}
	if !j.index.IsConstrained(d.File) {
		return "", holds
	}

	if other := j.otherVersion(j.index.Lookup(d.Name)); other != nil {
		return "which is declared otherwise for other builds (" + j.where(other) + ")", holds
	}
	isPolyfill := d.Ident == "min" || d.Ident == "max"
	hidesOther := types.Universe.Lookup(d.Ident) != nil && !isPolyfill || j.finder.TableBehind(d.Name) != nil
	if hidesOther || d.Receiver != "" && j.isOptional(d) {
		return "which only some builds declare (" + here + ")", holds
	}
	return "", holds
}

// otherVersion returns one of a name's declarations that does not read as the first does, or nil.
func (j *Judge) otherVersion(versions []*usercode.Declaration) *usercode.Declaration {
	imported := func(d *usercode.Declaration) []usercode.Name { return j.index.MentionsOf(d).Names }
	for _, other := range versions {
		if other.Text() != versions[0].Text() || !slices.Equal(imported(other), imported(versions[0])) {
			return other
		}
	}
	return nil
}

func (j *Judge) callsC(d *usercode.Declaration) bool {
	isC := func(spec *ast.ImportSpec) bool { return usercode.ImportPath(spec) == "C" }
	return slices.ContainsFunc(d.File.Imports, isC) &&
		slices.Contains(j.index.MentionsOf(d).Names, usercode.Name{In: d.In, Ident: "C"})
}

// isOptional reports whether some build has a method's type without it.
func (j *Judge) isOptional(method *usercode.Declaration) bool {
	return j.mayLack(j.index.Lookup(method.Name), usercode.Name{In: method.In, Ident: method.Receiver})
}

// mayLack reports whether some build has a name, and none of some declarations.
func (j *Judge) mayLack(declarations []*usercode.Declaration, name usercode.Name) bool {
	var lacksAll builds.Condition
	for _, d := range declarations {
		lacksAll = lacksAll.And(j.index.ConditionOf(d.File).With(gotool.Tag).Not())
	}
	return slices.ContainsFunc(j.index.Lookup(name), func(d *usercode.Declaration) bool {
		return j.index.ConditionOf(d.File).With(gotool.Tag).And(lacksAll).Possible()
	})
}

// inStartUp finds the writers that some build lacks, though it has their variables.
func (j *Judge) inStartUp(t *reach.Subject, r *reach.Reach) (found []Difference) {
	if r.Writers == nil {
		return nil
	}
	isUnconstrained := func(f *usercode.File) bool { return !j.index.IsConstrained(f) }
	alwaysLinked := j.index.LinkedThrough(isUnconstrained, t.Packages()...)
	for _, writer := range r.Writers {
		d := writer.Decl
		difference := Difference{
			Use: r.UseOf(writer.Variable),
			How: "which only some builds write at start-up (" + j.index.Where(writer.Nodes[0]) + ")",
		}
		if difference.At == nil {
			difference.At = j.index.Lookup(writer.Variable)[0].At
		}
		if j.index.IsConstrained(d.File) && j.mayLack([]*usercode.Declaration{d}, writer.Variable) {
			difference.Holds = j.agreeingOn(d.File, d.IsLeftOut)
			found = append(found, difference)
		}
		if !alwaysLinked[d.In] && d.In != writer.Variable.In {
			difference.Holds = j.agreeingOnImport(d.In, t)
			found = append(found, difference)
		}
	}
	return found
}

// where tells a declaration's file and line. Of another module's, it names the package in place of the directory.
func (j *Judge) where(d *usercode.Declaration) string {
	if d.In.IsLocal() {
		return j.index.Where(d.At)
	}
	return d.In.ImportPath + "/" + filepath.Base(j.index.Where(d.At))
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
	var holds builds.Condition
	for _, importer := range slices.SortedFunc(maps.Keys(j.index.Linked(t.Packages()...)), gotool.ByImportPath) {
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
