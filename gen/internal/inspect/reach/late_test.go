package reach_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/answertable/gen/internal/inspect/inspecttest"
)

// A use of a variable v, which a solver reads, with whether that has it refused. # makes a name its own.
var uses = []struct {
	variable, code string
	isLate         bool
}{
	{"[4]int", "func F#() { v#[1] = 0 }", true},
	{"[4]int", "func F#() { (v#)[1]++ }", true},
	{"[4]int", "func F#() { v# = [4]int{} }", true},
	{"[4]int", "func F#() { for v#[0] = range 3 {} }", true},
	{"[4]int", "func F#() { copy(v#[1:], []int{1}) }", true},
	{"[4]int", "func F#() { p := &v#; q := p; q[0] = 1 }", true},
	{"[4]byte", "func F#() { rand.Read(v#[:]) }", true},
	{"int", "func F#() { fmt.Sscan(`1`, &v#) }", true},
	{"[]int", "func F#() { v# = nil }", true},
	{"[]int", "func F#() { sort.Ints(v#) }", true},
	{"[]int", "func F#() { fill(v#) }", true},
	{"[]int", "func F#() { fillLater(v#, 3) }", true},
	{"[]int", "func F#() { zero(v#) }", true},
	{"[]int", "func F#() { same(v#)[0] = 1 }", true},
	{"[]int", "func get#() []int { return v# }\nfunc F#() { get#()[0] = 1 }", true},
	{"[]int", "var alias# = v#\nfunc F#() { alias#[0] = 1 }", true},
	{"= origin#[:]", "var origin# [4]int\nfunc F#() { origin#[0] = 1 }", true},
	{"[][]int", "func F#() { for _, row := range v# { row[0] = 1 } }", true},
	{"map[int]int", "func F#() { delete(v#, 1) }", true},
	{"map[int]*state", "func F#() { if s, ok := v#[1]; ok { s.read = 1 } }", true},
	{"state", "func F#() { v#.set() }", true},
	{"*state", "func F#() { v#.set() }", true},
	{"state", "func F#() { copied := v#; copied.list[0] = 1 }", true},
	{"int", "func f#() bool { v# = 1; return true }\nfunc F#() { println(f#()) }", true},
	{"int", "func f#() { v# = 1 }\nfunc init() { f#() }\nfunc F#() { f#() }", true},
	{"int", "func F#() { v# = 1 }\nfunc init() { F#() }", true},
	{"int", "func f#() { v# = 1 }", true},
	{"int", "func (state) M#() { v# = 1 }", true},
	{"int", "var command# = struct{ run func() }{func() { v# = 1 }}", true},
	{"int", "func f#() { v# = 1 }\nfunc init() { keep(f#) }", true},
	{"int", "var once# = sync.OnceFunc(func() { v# = 1 })\nfunc F#() { once#() }", true},

	{"[4]int", "func F#() int { copied := v#; copied[0] = 1; return copied[1] }", false},
	{"[4]byte", "func F#() bool { return bytes.Equal(v#[:], nil) }", false},
	{"[]int", "func F#() { s := v#; s = nil; _ = s }", false},
	{"[]int", "func F#() { s := append([]int(nil), v#...); fill(s) }", false},
	{"[]int", "func F#() { fillCopy(v#); fmt.Println(v#, len(v#)); sort.SearchInts(v#, 1) }", false},
	{"[]int", "var alias# = v#\nfunc F#() { alias# = nil }", false},
	{"[]string", "func F#() { for _, s := range v# { s += `!` } }", false},
	{"state", "func F#() { v#.unread = 1; v#.setUnread() }", false},
	{"state", "func F#() { copied := v#; copied.read = 1; copied.set() }", false},
	{"state", "func F#() { v#.with() }", false},
	{"int", "func F#() { v# := 1; v#++ }", false},
	{"int", "func init() { v# = 1 }", false},
	{"int", "func f#() { v# = 1 }\nfunc init() { f#() }", false},
	{"int", "func f#() { v# = 1 }\nfunc init() { for _, f := range []func(){f#} { f() } }", false},
	{"int", "func init() { call(func() { v# = 1 }); new(sync.Once).Do(func() { v# = 2 }) }", false},
	{"int", "var f# = func() { v# = 1 }\nfunc init() { f#() }", false},
	{"int", "func onlyInTests() { v# = 1 }", false},
	{"= input# + 1", "var input# int\nfunc F#() { input# = 1 }", false},
}

const helpers = `
type state struct {
	read, unread int
	list         []int
}

func (s *state) set()       { s.read = 1 }
func (s *state) setUnread() { s.unread = 1 }
func (s state) with() state { s.list = slices.Clone(s.list); s.list[0] = 1; s.read = 1; return s }

var kept []func()

func keep(f func())           { kept = append(kept, f) }
func call(f func())           { f() }
func fill(s []int)            { s[0] = 1 }
func fillCopy(s []int)        { s = slices.Clone(s); fill(s) }
func same(s []int) []int      { return s }
func zero[S ~[]E, E any](s S) { clear(s) }
func fillLater(s []int, n int) { if n > 0 { fillSoon(s, n) } }
func fillSoon(s []int, n int)  { fillLater(s, n-1); fill(s) }
`

func TestWhichWritesAreLate(t *testing.T) {
	var config, code strings.Builder
	for i, u := range uses {
		own := strings.NewReplacer("#", fmt.Sprint(i)).Replace
		config.WriteString(own("tables.t#.solver = 'solve#'\n"))
		code.WriteString(own("var v# " + u.variable + "\n" + u.code + "\n"))
		code.WriteString(own("func solve#() int { _ = v#; var s state; return s.read + len(s.list) }\n"))
	}
	m := inspecttest.Load(t, inspecttest.Write(t, "-- answertable.toml --\n"+config.String()+
		"-- m_test.go --\npackage m\nvar _ = onlyInTests\n"+
		"-- m.go --\npackage m\nimport (`bytes`; `crypto/rand`; `fmt`; `slices`; `sort`; `sync`)\n"+helpers+code.String()))
	for i, u := range uses {
		late := m.Finder.Late(m.Finder.Of(m.Tables[fmt.Sprint("t", i)])[0])
		if (late != nil) != u.isLate {
			t.Errorf("for var v# %s, with\n%s\nthe late variables are %v", u.variable, u.code, late)
		}
	}
}

const program = `
-- answertable.toml --
[tables]
memo     = { solver = "withMemo" }
field    = { solver = "withField" }
prepared = { from = "prepared", setup = "prepare" }
scaled   = { from = "scaled", setup = "scale" }
apart    = { solver = "afterKeys", keys = "listKeys" }
verified = { solver = "onBoard", verify = "verify" }
closed   = { from = "./lib.Closed" }
open     = { from = "./lib.Open" }
unused   = { from = "./lib.Unused" }
plugged  = { from = "./lib.Plugged" }
-- main.go --
package main

import "m/lib"

var (
	memo, prepared, scaled, byKeys, board, history [4]int
	factor                                         int
	state                                          struct{ scratch, size int }
)

func withMemo() int       { memo[0]++; return memo[1] }
func withField() int      { state.scratch = 1; return state.size }
func prepare()            { prepared[0] = 1; clear(history[:]) }
func scale()              { scaled[0] = factor }
func listKeys() []int     { byKeys[0] = 1; return nil }
func afterKeys(n int) int { return byKeys[n] }
func onBoard() int        { return board[0] }
func verify(int) error    { board[0] = 1; return nil }

func init() { lib.AddClosed(); lib.AddOpen() }

func main() {
	memo[0], history[0], factor, state.size = 1, 1, 1, 1
	prepare()
	lib.AddOpen()
}
-- lib/lib.go --
package lib

var Closed, Open, Unused, Plugged []int

func AddClosed() { Closed = append(Closed, 1) }
func AddOpen()   { Open = append(Open, 1) }
func AddUnused() { Unused = append(Unused, 1) }
-- plugin/plugin.go --
package plugin

import "m/lib"

func init() { lib.Plugged = append(lib.Plugged, 1) }
`

func TestWhoseWritesAreLate(t *testing.T) {
	m := inspecttest.Load(t, inspecttest.Write(t, program))
	for name, want := range map[string]string{
		"memo": "", "prepared": "", "verified": "", "closed": "",
		"field":   "main.state<main.main",
		"scaled":  "main.factor<main.main",
		"apart":   "main.byKeys<main.listKeys",
		"open":    "lib.Open<main.main",
		"unused":  "lib.Unused<lib.AddUnused",
		"plugged": "lib.Plugged<plugin.init",
	} {
		got := ""
		for _, variable := range m.Finder.Late(m.Finder.Of(m.Tables[name])[0]) {
			got += variable.String() + "<" + variable.Writes[0].Causes[0].Decl.String()
		}
		if got != want {
			t.Errorf("for %s, got %q, want %q", name, got, want)
		}
	}
}
