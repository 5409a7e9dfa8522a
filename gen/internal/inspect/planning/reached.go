package planning

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/builds"
	"example.com/answertable/gen/internal/inspect/reach"
	"example.com/answertable/gen/internal/inspect/signature"
	"example.com/answertable/gen/internal/inspect/unfilled"
	"example.com/answertable/gen/internal/inspect/usercode"
	"example.com/answertable/gen/internal/inspect/varying"
	"example.com/answertable/gen/internal/table"
)

// checkReach fills in what follows from a table's reach, and refuses one that would be wrong.
func (c *planner) checkReach(t *Plan, problems *config.Problems) {
	reaching := c.reaching[t.Settings]
	if v := c.judge.Of(reaching); !t.Settings.HasBuild {
		t.FollowsWidth = v.Width
		t.WordBits = c.Tool.Host.WordBits()
		if v.Constrained != nil {
			problems.Addf(t.Settings.At, "table %s: %s", t.Name, askForBuild(v, builds.Condition{Expr: t.Build}))
		}
	}
	if err := c.addRegistrars(t); err != nil {
		problems.Addf(t.Settings.At, "table %s: %v", t.Name, err)
	}
	if !t.Settings.NeedsNoSetup {
		t.Unfilled = c.unfilledFor(t, t.Settings.Code())
	}
	if !t.Settings.NeedsNoSetup && t.Origin == table.ListedKeys {
		t.UnfilledForKeys = c.unfilledFor(t, t.Settings.Source)
	}
	reached := c.finder.Of(reaching)
	t.Guards = c.guardsFor(t, reached)
	for _, other := range c.finder.From(reaching.Verifier, nil, nil).LookedUp {
		t.VerifierLooksUp = append(t.VerifierLooksUp, other.Output.ImportPath+"."+other.Settings.Name)
	}
	t.Unicode = c.unicodeVersion(reached)
	t.RangesOverMap = t.Source != nil && c.rangesOverMap(t)
}

// askForBuild is the message for a table that varies between builds. It takes those that have its types.
func askForBuild(v varying.Variation, hasTypes builds.Condition) string {
	here := fmt.Sprintf("build = %q", v.Holds.And(hasTypes).Simplified().Expr)
	return fmt.Sprintf("it would hold the answers of this build, and uses %s, which can differ in others; "+
		"add one of these lines to the table:\n\t%s # its file is for the builds that agree with this one\n"+
		"\t%-*s # its answers hold in every build", SomeOf(v.Constrained), here, len(here), `build = ""`)
}

// SomeOf lists the first few names, and counts the rest.
func SomeOf(names []string) string {
	const most = 3
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
}

// addRegistrars has the table's program link the start-up that the user's own would run on its variables.
func (c *planner) addRegistrars(t *Plan) error {
	if t.Setup != nil && !t.canBePrepared() {
		return fmt.Errorf("no program can import both the setup %s and the table's other code; "+
			"move the setup next to %s", t.Setup, t.Code())
	}
	code := c.finder.Named(t.Config, t.Settings.Solver, t.Settings.Source, t.Settings.Setup)
	linked := c.linkedBy(t.AllFuncs())
	for _, d := range c.finder.From(code, nil, []*gotool.Package{t.Output}).Declarations {
		isInProgram := d.In == t.Output || t.Output.DependsOn(d.In)
		if !d.RunsAtStartUp() || d.IsLeftOut || !isInProgram || linked[d.In] {
			continue
		}
		t.Registrars = append(t.Registrars, d.In)
		linked = c.linkedBy(t.AllFuncs())
		if !t.canBePrepared() {
			return fmt.Errorf("%s uses one of its variables at start-up, and no program can import both that "+
				"and %s; move one next to the other", c.Describe(d), t.Code())
		}
	}
	return nil
}

// canBePrepared reports whether each of the table's programs may import its Preparation.
func (t *Plan) canBePrepared() bool {
	if t.Origin == table.ListedKeys && signature.Host(append(t.Preparation(), t.Source.Func)) == nil {
		return false
	}
	return signature.Host(append(t.Funcs(), t.Preparation()...)) != nil
}

// linkedBy returns the packages of a program with some functions, in the solver's build.
func (c *planner) linkedBy(funcs []signature.Func) map[*gotool.Package]bool {
	linked := map[*gotool.Package]bool{}
	for _, f := range funcs {
		linked[f.Package] = true
		for _, path := range f.Package.Deps {
			linked[c.Graph[path]] = true
		}
	}
	return linked
}

// unfilledFor lists the variables that may be empty where one of a table's functions runs.
func (c *planner) unfilledFor(t *Plan, code *config.Func) []unfilled.Variable {
	mentions := c.finder.Mentions(t.Config, code, t.Settings.Setup)
	return c.unfilled.Find(mentions, c.finder.Own(c.reaching[t.Settings]), c.linkedBy(t.AllFuncs()))
}

// unorderedFuncs lists, by package, those that give the entries of a map in its own order.
var unorderedFuncs = map[string][]string{
	"maps":                  {"All", "Keys", "Values"},
	"golang.org/x/exp/maps": {"Keys", "Values"},
	"sync":                  {"Map"},
	"reflect":               {"Value", "ValueOf"},
}

// rangesOverMap reports whether the code behind a table's source may go through a map.
func (c *planner) rangesOverMap(t *Plan) bool {
	code := c.finder.Named(t.Config, t.Settings.Source, t.Settings.Setup)
	reached := c.finder.From(code, nil, c.reaching[t.Settings].Packages())
	isUnordered := func(name usercode.Name) bool {
		return slices.Contains(unorderedFuncs[name.In.ImportPath], name.Ident)
	}
	hasLoop := func(d *usercode.Declaration) bool { return c.hasLoopOverMap(d, reached) }
	return slices.ContainsFunc(reached.Foreign, isUnordered) || slices.ContainsFunc(reached.Declarations, hasLoop)
}

func (c *planner) hasLoopOverMap(d *usercode.Declaration, reached *reach.Reach) bool {
	return !d.IsLeftOut && d.Has(func(node ast.Node) bool {
		loop, ok := node.(*ast.RangeStmt)
		if !ok {
			return false
		}
		t := c.Inside(d, reached.Declarations).Types[loop.X].Type
		if t == nil { // as when it comes from a lookup
			return true
		}
		switch t.Underlying().(type) {
		case *types.Map, *types.Interface: // which is that of a type parameter
			return true
		}
		return false
	})
}

// unicodeVersion is the toolchain's, if package unicode is reached, and otherwise "".
func (c *planner) unicodeVersion(r *reach.Reach) string {
	if !slices.ContainsFunc(r.Foreign, func(name usercode.Name) bool { return name.In.ImportPath == "unicode" }) {
		return ""
	}
	if version, ok := c.Load(c.Graph["unicode"]).Scope().Lookup("Version").(*types.Const); ok {
		return constant.StringVal(version.Val())
	}
	return ""
}
