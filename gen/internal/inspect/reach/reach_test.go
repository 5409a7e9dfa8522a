package reach_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/answertable/gen/internal/inspect/reach"
	"example.com/answertable/gen/internal/inspect/reach/reachtest"
)

const module = `
-- answertable.toml --
[tables]
plain    = { solver = "byName" }
hidden   = { solver = "byLocals" }
methods  = { solver = "byType" }
filled   = { from = "filledAtStart" }
registry = { from = "./reg.Codecs" }
versions = { solver = "byVersion" }
ranged   = { solver = "same", inputs.n = "first..reg.Last", verify = "check" }
typed    = { from = "grid", params = "x Square" }
outer    = { solver = "byLookup" }
circle   = { solver = "byItself" }
foreign  = { solver = "byLibrary" }
-- m.go --
package m

import (
	"math"
	. "strings"

	_ "m/gz"
	"m/reg"
)

const first, size, unused, label = 1, 2, 3, 4

func byName(b bool) int { return helper() }
func helper() int       { return size }

func byLocals(size uint8) (unused int) {
	for helper := range []int{1} {
		reg := struct{ Last int }{}
		unused += helper + reg.Last
	}
label:
	for {
		first := first + 1
		unused += first
		break label
	}
	return func(byName int) int { return byName }(unused)
}

type inner struct{}
type board struct{ inner }
type alias = board

func (inner) promoted() int { return size }
func (*alias) onAlias()     {}
func byType(b bool) any     { return board{} }

var filledAtStart, other [4]int
var second int
var _ = setSecond()

func init()           { fill() }
func init()           { other[0] = unused }
func fill()           { filledAtStart[0] = second }
func setSecond() bool { second = size; return true }
func reader() int     { return filledAtStart[0] }

func init() { reg.Codecs["zip"] = 2 }

func byVersion(b bool) int { return version() }

func same(n int) int            { return n }
func check(n, answer int) error { _ = unused; return nil }

type Square uint8

var grid [4]int

func byLookup(b bool) int { return filledCount() + rangedMaxN + plainAt() }
func plainAt() int        { return 0 }
func byItself(b bool) int { return circle(false) + outer(b) }

func byLibrary(b bool) int { return math.MaxInt8 + Count("a", "a") }
-- usual.go --
//go:build !tiny

package m

func version() int { return 1 }
-- tiny.go --
//go:build tiny

package m

import "m/small"

func version() int { return small.Version }

func (board) onlyThere() {}
-- shipped.go --
//go:build !answertable

package m

func init() { filledAtStart[1] = unused }
-- m_test.go --
package m

func init() { filledAtStart[2] = unused }
-- small/small.go --
package small

const Version = 2
-- reg/reg.go --
package reg

const Last = 9

var Codecs = map[string]int{}

func Register(name string) { Codecs[name] = 1 }
-- gz/gz.go --
package gz

import "m/reg"

func init() { reg.Register("gz") }
-- stray/stray.go --
package stray

import "m/reg"

func init() { reg.Register("not linked") }
`

func names(r *reach.Reach) string {
	var found []string
	for _, d := range r.Declarations {
		found = append(found, strings.TrimPrefix(d.String(), "m."))
	}
	for _, t := range r.LookedUp {
		found = append(found, "table:"+t.Settings.Name)
	}
	return strings.Join(found, " ")
}

func TestReachIsTheSameInEveryBuild(t *testing.T) {
	wanted := map[string]string{
		"plain":    "size byName helper",
		"hidden":   "first byLocals",
		"methods":  "size inner board alias inner.promoted alias.onAlias byType board.onlyThere",
		"filled":   "size filledAtStart second _ init fill setSecond",
		"registry": "init gz.init reg.Codecs reg.Register",
		"versions": "byVersion version version small.Version",
		"ranged":   "first same reg.Last",
		"typed":    "Square grid",
		"outer":    "first size filledAtStart second _ init fill setSecond same byLookup plainAt reg.Last table:filled table:ranged",
	}
	dir := reachtest.Write(t, module)
	for _, tag := range []string{"", "tiny"} {
		m := reachtest.Load(t, dir, tag)
		for name, want := range wanted {
			if got := names(m.Finder.Of(m.Tables[name])); got != want {
				t.Errorf("with the tag %q, %s reaches\n%s, want\n%s", tag, name, got, want)
			}
		}
	}
}

func TestLookupsAndOtherModules(t *testing.T) {
	m := reachtest.Load(t, reachtest.Write(t, module))
	if got, want := names(m.Finder.Own(m.Tables["circle"])), "byItself table:circle table:outer"; got != want {
		t.Errorf("by itself, circle reaches %s, want %s", got, want)
	}
	if got, want := names(m.Finder.Of(m.Tables["circle"])), "table:filled table:outer table:ranged"; !strings.HasSuffix(got, want) {
		t.Errorf("circle reaches %s, which should end in %s", got, want)
	}
	foreign := fmt.Sprint(m.Finder.Of(m.Tables["foreign"]).Foreign)
	if !strings.Contains(foreign, "math.MaxInt8") || !strings.Contains(foreign, "strings.Count") {
		t.Errorf("of other modules, foreign names %s", foreign)
	}
}

// A chain of inits, each of which uses the variable of the next, must take no time to speak of.
func TestALongChainOfInits(t *testing.T) {
	const length = 5000
	var code strings.Builder
	for i := range length {
		fmt.Fprintf(&code, "var v%d [1]int\nfunc init() { v%[1]d[0] = v%d[0] }\n", i, i+1)
	}
	fmt.Fprintf(&code, "var v%d [1]int\nvar _ = undefined\n", length) // which spares the compiler its work
	archive := "-- answertable.toml --\ntables.t.from = 'v0'\n-- m.go --\npackage m\n" + code.String()
	m := reachtest.Load(t, reachtest.Write(t, archive))
	if got := len(m.Finder.Of(m.Tables["t"]).Declarations); got != 2*length+1 {
		t.Errorf("it reaches %d declarations, want %d", got, 2*length+1)
	}
}
