package symmetry

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/answertable/gen/internal/format/header"
)

// Describe adds the header's lines.
func (f Folding) Describe(h *header.Writer) {
	for _, m := range f.Mirrors {
		h.NeedsFormat(5)
		leads := strings.ReplaceAll(spell(m.Leads), " ", ",")
		h.Add("mirror", fmt.Sprintf("%s %dx%d %s", leads, m.Files, m.Ranks, spell(m.Moves)))
	}
	for _, trade := range f.Trades {
		h.NeedsFormat(5)
		h.Add("trade", spell(trade))
	}
}

func spell[T ~int](numbers []T) string { return strings.Trim(fmt.Sprint(numbers), "[]") }

// parse reads distinct numbers below a limit. It is nil for any other words.
func parse[T ~int](words []string, limit T) (numbers []T) {
	for _, word := range words {
		number, err := strconv.Atoi(word)
		if err != nil || number < 0 || T(number) >= limit || slices.Contains(numbers, T(number)) {
			return nil
		}
		numbers = append(numbers, T(number))
	}
	return numbers
}

// Read reads those lines, if there are any, for some dimensions.
func Read(h *header.Reader, lengths []int) (Folding, error) {
	f := Folding{Lengths: lengths}
	for line := range h.TakeAll("mirror") {
		m, ok := f.parseMirror(strings.Fields(line))
		if !ok {
			return f, header.Malformed("mirror")
		}
		f.Mirrors = append(f.Mirrors, m)
	}
	for line := range h.TakeAll("trade") {
		trade := Trade(parse(strings.Fields(line), len(lengths)))
		cannotJoin := func(dimension int) bool {
			return lengths[dimension] != lengths[trade[0]] || f.isTraded(dimension) || f.leads(dimension)
		}
		if len(trade) < 2 || !slices.IsSorted(trade) || slices.ContainsFunc(trade, cannotJoin) {
			return f, header.Malformed("trade")
		}
		f.Trades = append(f.Trades, trade)
	}
	return f, nil
}

func (f Folding) parseMirror(words []string) (m Mirror, ok bool) {
	if len(words) < 4 {
		return m, false
	}
	m.Leads = parse(strings.Split(words[0], ","), len(f.Lengths))
	filesText, ranksText, _ := strings.Cut(words[1], "x")
	files, ranks := parse([]string{filesText}, maxGrid+1), parse([]string{ranksText}, maxGrid+1)
	m.Moves = parse(words[2:], moves)
	if m.Leads == nil || files == nil || ranks == nil || m.Moves == nil {
		return m, false
	}
	m.Grid = Grid{Files: files[0], Ranks: ranks[0]}
	most := map[int]int{1: maxGrid, 2: maxGridOfTwo}[len(m.Leads)]
	for _, lead := range m.Leads {
		if length := f.Lengths[lead]; length > most || int64(m.Files)*int64(m.Ranks) != int64(length) {
			return m, false
		}
	}
	canMove := m.Moves[0] == 0 && (m.Files == m.Ranks || slices.Max(m.Moves) < transpose)
	isNew := !slices.ContainsFunc(f.Mirrors, func(other Mirror) bool { return other.length() == m.length() })
	return m, canMove && isNew
}
