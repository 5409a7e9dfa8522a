package selection

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"example.com/answertable/gen/internal/review/board"
	"example.com/answertable/gen/internal/table"
)

// A choice is some values of an input, of a leaf of a whole key, or of a field of the answer.
// The zero value has them all.
type choice struct {
	spans   []span
	pattern board.Pattern // in place of spans, for some of a whole key's leaves
	start   string        // in place of spans: a quoted string, as far as a report printed it
}

// A span is the values from first to last.
type span struct{ first, last table.Scalar }

func (c choice) isAll() bool { return c.spans == nil && c.pattern == nil && c.start == "" }

// only returns the choice's value, if it has just one.
func (c choice) only() (value table.Scalar, ok bool) {
	if len(c.spans) != 1 {
		return table.Scalar{}, false
	}
	return c.spans[0].first, c.spans[0].first == c.spans[0].last
}

// has reports whether a value is chosen. It reuses the memory of leaves.
func (c choice) has(v table.Value, leaves *[]uint64) bool {
	if c.pattern == nil {
		return c.isAll() || c.hasScalar(v.Kind(), v.Scalar())
	}
	*leaves = v.AppendLeaves((*leaves)[:0])
	return c.pattern.Matches(*leaves)
}

// hasScalar is has for a choice without a pattern.
func (c choice) hasScalar(kind table.Kind, value table.Scalar) bool {
	if c.start != "" {
		return strings.HasPrefix(strconv.Quote(value.Text), c.start)
	}
	for _, s := range c.spans {
		if s.has(kind, value) {
			return true
		}
	}
	return c.spans == nil
}

// overlaps reports whether any value of a range is chosen.
func (c choice) overlaps(r table.Range) bool {
	for _, s := range c.spans {
		if !r.Kind.Less(s.last.Word, r.Min) && !r.Kind.Less(r.Max, s.first.Word) {
			return true
		}
	}
	return c.spans == nil
}

func (s span) has(kind table.Kind, value table.Scalar) bool {
	if kind.IsFloat() {
		x := kind.Float(value.Word)
		return kind.Float(s.first.Word) <= x && x <= kind.Float(s.last.Word) ||
			math.IsNaN(x) && math.IsNaN(kind.Float(s.first.Word))
	}
	return s.first.Compare(kind, value, kind) <= 0 && value.Compare(kind, s.last, kind) <= 0
}

// folded is the choice with the ASCII letters of its strings in lower case.
func (c choice) folded() choice {
	folded := choice{start: string(table.Fold([]byte(c.start)))}
	for _, s := range c.spans {
		ends := table.Key{s.first, s.last}.Folded()
		folded.spans = append(folded.spans, span{first: ends[0], last: ends[1]})
	}
	return folded
}

var (
	// renumbering is what diff adds to a number whose constant has changed.
	renumbering = regexp.MustCompile(` \((was|now) [^)]*\)`)
	// listSeparator stands between the values in a summary, as in "1..3, 5 or 7".
	listSeparator = regexp.MustCompile(`, | or `)
)

// parseChoice reads what a report prints for values of type t. A board has the characters of the type as.
func parseChoice(t, as *table.Type, text string) (choice, error) {
	if text == "*" {
		return choice{}, nil
	}
	if t.Kind == table.String {
		start, isCut := strings.CutSuffix(text, "…")
		if isCut && strings.HasPrefix(start, `"`) {
			return choice{start: start}, nil
		}
		value, err := t.ParseInput(text)
		return choice{spans: []span{{first: value, last: value}}}, err
	}

	text = renumbering.ReplaceAllString(text, "")
	if t.IsWhole() {
		pattern, err := board.ParsePattern(t, as, text)
		if err == nil && pattern.Words() == nil {
			return choice{pattern: pattern}, nil
		}
		s, err := parseSpan(t, as, text)
		return choice{spans: []span{s}}, err
	}

	var c choice
	for _, item := range listSeparator.Split(text, -1) {
		s, err := parseSpan(t, as, item)
		if err != nil {
			return choice{}, err
		}
		c.spans = append(c.spans, s)
	}
	return c, nil
}

// parseSpan reads a value or a range.
func parseSpan(t, as *table.Type, text string) (span, error) {
	value, err := parseValue(t, as, text)
	if err == nil {
		return span{first: value, last: value}, nil
	}
	for i := range text { // a rune literal may hold a dot, so each place is tried
		rest, hasDots := strings.CutPrefix(text[i:], "..")
		if !hasDots {
			continue
		}
		first, firstErr := parseValue(t, as, text[:i])
		last, lastErr := parseValue(t, as, rest)
		if firstErr == nil && lastErr == nil {
			return span{first: first, last: last}, nil
		}
		if !t.IsWhole() { // in a board, dots are cells
			err = cmp.Or(firstErr, lastErr)
		}
	}
	return span{}, err
}

func parseValue(t, as *table.Type, text string) (table.Scalar, error) {
	switch {
	case t.IsWhole():
		return parseWhole(t, as, text)
	case t.Kind.IsFloat():
		return parseFloat(t.Kind, text)
	}
	return t.ParseInput(text)
}

func parseWhole(t, as *table.Type, text string) (table.Scalar, error) {
	pattern, err := board.ParsePattern(t, as, text)
	if err != nil {
		return table.Scalar{}, err
	}
	words := pattern.Words()
	if words == nil {
		return table.Scalar{}, fmt.Errorf("%.60q leaves out some of a %s; give all its values", text, t)
	}
	return t.FromLeaves(words).Scalar(), nil
}

func parseFloat(kind table.Kind, text string) (table.Scalar, error) {
	x, err := strconv.ParseFloat(text, kind.Bits())
	if err != nil {
		return table.Scalar{}, fmt.Errorf("%.60q is not a %s", text, kind)
	}
	if kind == table.Float32 {
		return table.Scalar{Word: uint64(math.Float32bits(float32(x)))}, nil
	}
	return table.Scalar{Word: math.Float64bits(x)}, nil
}
