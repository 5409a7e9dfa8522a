package unfilled_test

import (
	"strings"
	"testing"

	"example.com/answertable/gen/internal/inspect/reach/reachtest"
	"example.com/answertable/gen/internal/inspect/unfilled"
)

const module = `
-- answertable.toml --
tables.t.solver = "solve"
-- m.go --
package m

import (
	"log"

	"m/lib"
)

type grid [4]int

func (g *grid) fill()     { g[0] = 1 }
func (g grid) sum() int   { return g[0] }
func (g grid) dump() int  { return onlyDumped[0] }

type state struct {
	Moves, unread [4]int
	count         int
	inner         *state
}

var (
	assigned, counted, pointedAt, sliced, ranged, replaced, onlyDumped [4]int
	onlyRead, passedByValue, cleared, filledByInit, own                [4]int
	byMethod, byValueMethod                                            grid
	passed, measured, remade                                           []int
	memo                                                               map[int]int
	fields, otherField                                                 state
	logger                                                             *log.Logger
	number                                                             int
)

func solve(b bool) int {
	own[0]++
	_, _, _, _, _, _ = assigned, counted, pointedAt, sliced, ranged, replaced
	_, _, _, _, _, _ = onlyRead, passedByValue, cleared, filledByInit, byMethod, byValueMethod.sum()
	_, _, _, _, _, _ = passed, measured, remade, memo, logger, number
	return fields.Moves[0] + otherField.Moves[0] + lib.Weights[0] + lib.Zero[0]
}

func init() { filledByInit[0] = 1 }

func use(...any) {}

func other() {
	assigned[1], number = 1, 1
	(counted)[1]++
	use(&pointedAt, sliced[:], passed, passedByValue, len(measured), onlyRead[0])
	for ranged[0] = range onlyRead {
		own := onlyRead
		own[0] = 1
	}
	replaced = [4]int{1}
	onlyDumped[0] = 1
	cleared = [4]int{}
	remade = make([]int, 4)
	byMethod.fill()
	byValueMethod.sum()
	memo[1] = 1
	fields.Moves[0] = 1
	otherField.unread[0], otherField.count = 1, 1
	logger = log.Default()
}
-- m_test.go --
package m

func helper() { onlyRead[0] = 1 }
-- lib/lib.go --
package lib

var Weights, Zero [4]int
-- cmd/engine/main.go --
package main

import "m/lib"

func main() { lib.Weights[0] = lib.Zero[0] + 1 }
`

func TestOnlyListsThatOtherCodeMayFillAreFound(t *testing.T) {
	m := reachtest.Load(t, reachtest.Write(t, module))
	table := m.Tables["t"]
	code := m.Finder.Mentions(table.Config, table.Settings.Solver)
	var got []string
	for _, v := range unfilled.NewFinder(m.Index, m.Types).Find(code, m.Finder.Own(table), m.Index.Linked(table.Output)) {
		writer, _, _ := strings.Cut(v.Writer, " ")
		got = append(got, strings.TrimPrefix(v.String(), "m.")+strings.TrimPrefix("<"+writer, "<m.other"))
	}
	const want = "assigned counted pointedAt sliced ranged replaced byMethod passed memo fields.Moves lib.Weights<main.main"
	if strings.Join(got, " ") != want {
		t.Errorf("found\n%s, want\n%s", strings.Join(got, " "), want)
	}
}
