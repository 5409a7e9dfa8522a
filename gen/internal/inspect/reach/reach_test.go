package reach_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/answertable/gen/internal/inspect/inspecttest"
	"example.com/answertable/gen/internal/inspect/unit"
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
dynamic  = { solver = "byInterface" }
printing = { solver = "byPrinting" }
steps    = { from = "shared" }
costs    = { solver = "byCost" }
runs     = { solver = "byRun" }
ranged   = { solver = "same", inputs.n = "first..reg.Last", verify = "check" }
typed    = { from = "grid", params = "x Square" }
outer    = { solver = "byLookup" }
circle   = { solver = "byItself" }
foreign  = { solver = "byLibrary" }
-- m.go --
package m

import (
	"fmt"
	"math"
	"os"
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
func (board) String() string { return "" }
func (board) never() int     { return unused }
func byType(b bool) int     { return board{}.promoted() }

func byInterface(b bool) bool {
	var i interface{ onAlias() } = new(board)
	i.onAlias()
	return fmt.Sprint(board{}) == ""
}

var verbose bool

func trace(n int) {
	if !verbose {
		return
	}
	fmt.Fprintln(os.Stderr, n)
}

func byPrinting(b bool) bool {
	trace(unused)
	if verbose && len(os.Args) > label {
		panic(board{})
	}
	return b
}

var shared, apart [2]int

func init() {
	if label > 9 {
		return
	}
	apart[0] = unused + shared[0]
	n := first
	n += size
	shared[0] = n
}

var commands = []struct {
	cost int
	run  func() int
}{{1, helper}}

func byCost(b bool) int { return commands[0].cost }
func byRun(b bool) int  { return commands[0].run() }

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

// names lists the declarations of a table's code, and then its lookups.
func names(m *inspecttest.Module, table string) string {
	r := m.Finder.Of(m.Tables[table])[0]
	var found []string
	for _, u := range r.Units {
		if u.Kind != unit.Stored {
			found = append(found, strings.TrimPrefix(u.Decl.String(), "m."))
		}
	}
	for _, lookup := range r.LookedUp {
		found = append(found, fmt.Sprint("table:", lookup.Table.Settings.Name, ":", lookup.ReadsAnswers))
	}
	return strings.Join(found, " ")
}

func TestATablesCodeIsTheSameInEveryBuild(t *testing.T) {
	wanted := map[string]string{
		"plain":    "size byName helper",
		"hidden":   "first byLocals",
		"methods":  "size inner board inner.promoted byType",
		"dynamic":  "inner board alias alias.onAlias board.String byInterface",
		"printing": "byPrinting",
		"steps":    "first size label shared init init init init",
		"costs":    "commands byCost",
		"runs":     "size helper commands byRun",
		"filled":   "size filledAtStart second _ init fill setSecond",
		"registry": "init gz.init reg.Codecs reg.Register",
		"versions": "byVersion version version small.Version",
		"ranged":   "first same reg.Last",
		"typed":    "Square grid",
		"outer":    "byLookup plainAt table:filled:true table:ranged:false",
		"circle":   "byItself table:circle:true table:outer:true",
	}
	dir := inspecttest.Write(t, module)
	for _, tag := range []string{"", "tiny"} {
		m := inspecttest.Load(t, dir, tag)
		for name, want := range wanted {
			if got := names(m, name); got != want {
				t.Errorf("with the tag %q, the code of %s is\n%s, want\n%s", tag, name, got, want)
			}
		}
	}
}

func TestLookupsAndOtherModules(t *testing.T) {
	m := inspecttest.Load(t, inspecttest.Write(t, module))
	var tables, used []string
	for _, table := range m.Finder.WithLookups(m.Tables["circle"]) {
		tables = append(tables, table.Settings.Name)
	}
	if got, want := strings.Join(tables, " "), "circle outer filled ranged"; got != want {
		t.Errorf("circle comes to the tables %s, want %s", got, want)
	}
	for _, use := range m.Finder.Of(m.Tables["foreign"])[0].Uses {
		used = append(used, use.String())
	}
	if !slices.Contains(used, "math.MaxInt8") || !slices.Contains(used, "strings.Count") {
		t.Errorf("foreign names %s", used)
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
	m := inspecttest.Load(t, inspecttest.Write(t, archive))
	if got := len(m.Finder.Of(m.Tables["t"])[0].Units); got != 2*length+1 {
		t.Errorf("it reaches %d declarations, want %d", got, 2*length+1)
	}
}
