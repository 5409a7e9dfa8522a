// Package board spells whole keys for reports, and reads them back for selections.
//
// A board is an array, of any depth, of enums, bools or digits. It is spelt as one word, with a
// character for each cell, as in X../.O./...
package board

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/answertable/gen/internal/table"
)

const minCells = 4

// cellsOf returns the type and the number of a board's cells, and the length of its rows. The type is nil
// for what is no board.
func cellsOf(t *table.Type) (cell *table.Type, count, row int) {
	count = 1
	for cell = t; cell.Kind == table.Array; cell = cell.Elem {
		count *= cell.Len
		row = cell.Len
	}
	if !cell.Kind.IsDiscrete() || cell.IsRune() || count < minCells {
		return nil, 0, 0
	}
	for side := 3; t.Elem == cell && side*side <= count; side++ {
		if side*side == count {
			row = side
		}
	}
	return cell, count, row
}

var (
	meansEmpty = regexp.MustCompile(`(?i)empty|^none$|^blank$|^free$|^vacant$`)
	meansFull  = regexp.MustCompile(`(?i)(non|not)_?empty`)
)

// isEmpty reports whether a constant's name says that a cell holds nothing.
func isEmpty(name string) bool { return meansEmpty.MatchString(name) && !meansFull.MatchString(name) }

// marksOf returns the character of each value that a cell of type t can be spelt with.
func marksOf(t *table.Type) map[uint64]rune {
	if t.Kind == table.Bool {
		return map[uint64]rune{0: '.', 1: '#'}
	}
	marks := map[uint64]rune{}
	isTaken := map[rune]bool{}
	give := func(word uint64, choices string) {
		for _, mark := range choices {
			if marks[word] == 0 && !isTaken[mark] {
				marks[word] = mark
				isTaken[mark] = true
			}
		}
	}
	for _, c := range t.Constants() {
		if utf8.RuneCountInString(c.Name) == 1 {
			give(c.Word, c.Name)
		} else if isEmpty(c.Name) {
			give(c.Word, ".")
		}
	}
	for _, c := range t.Constants() {
		give(c.Word, strings.ToUpper(c.Name)+strings.ToLower(c.Name))
	}
	for digit := range uint64(10) {
		if t.NamesFor(digit) == nil {
			give(digit, strconv.FormatUint(digit, 10))
		}
	}
	return marks
}

// spellBoard returns "" unless a value is a board, with a character for each of its cells.
func spellBoard(v table.Value, as *table.Type) string {
	cell, count, row := cellsOf(as)
	if cell == nil {
		return ""
	}
	marks := marksOf(cell)
	var word strings.Builder
	for i, leaf := range v.AppendLeaves(make([]uint64, 0, count)) {
		if marks[leaf] == 0 {
			return ""
		}
		if i > 0 && i%row == 0 {
			word.WriteByte('/')
		}
		word.WriteRune(marks[leaf])
	}
	return word.String()
}

// Spell writes a whole key with each board in it as one word. The characters are those of the type as,
// which is built like the key's.
func Spell(s table.Schema, key table.Value, as *table.Type) string {
	if word := spellBoard(key, as); word != "" {
		return word
	}
	if key.Kind() != table.Struct {
		return s.SpellValue(key)
	}
	fields := make([]string, len(as.Fields))
	for i, field := range key.Type().Fields {
		fields[i] = field.Name + ": " + Spell(s, key.Field(i), as.Fields[i].Type)
	}
	return "{" + strings.Join(fields, ", ") + "}"
}

// Legend explains the characters of the boards in a key that do not speak for themselves, as in "R=Red".
func Legend(t *table.Type) (legend []string) {
	for _, field := range t.Fields {
		legend = append(legend, Legend(field.Type)...)
	}
	cell, _, _ := cellsOf(t)
	if cell == nil {
		return legend
	}
	marks := marksOf(cell)
	for _, c := range cell.Constants() {
		if mark := string(marks[c.Word]); marks[c.Word] != 0 && mark != "." && mark != c.Name {
			legend = append(legend, mark+"="+c.Name)
		}
	}
	return legend
}

// parseBoard reads one as a word, in which a star is any value. It is nil for other text.
func parseBoard(t *table.Type, word string) (p Pattern) {
	cell, count, _ := cellsOf(t)
	if cell == nil {
		return nil
	}
	meanings := map[rune]*uint64{'*': nil}
	for value, mark := range marksOf(cell) {
		meanings[mark] = &value
	}
	for _, mark := range strings.ReplaceAll(word, "/", "") {
		meaning, ok := meanings[mark]
		if !ok {
			return nil
		}
		p = append(p, meaning)
	}
	if len(p) != count {
		return nil
	}
	return p
}
