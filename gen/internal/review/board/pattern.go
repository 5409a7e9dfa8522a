package board

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"example.com/answertable/gen/internal/table"
)

// A Pattern has the word that each leaf of a whole key must have, or nil where any will do.
type Pattern []*uint64

// Words returns those of all the leaves, or nil if the pattern leaves any open.
func (p Pattern) Words() (words []uint64) {
	for _, word := range p {
		if word == nil {
			return nil
		}
		words = append(words, *word)
	}
	return words
}

// Matches takes the words of a key's leaves.
func (p Pattern) Matches(leaves []uint64) bool {
	for i, word := range p {
		if word != nil && *word != leaves[i] {
			return false
		}
	}
	return true
}

var (
	// typePrefix is what rows have before a brace.
	typePrefix = regexp.MustCompile(`(\[\d+\])*[\pL\d_.]+\{`)
	// wholeToken is a leaf, or a field's name with its colon.
	wholeToken = regexp.MustCompile(`'(\\.[^']*|[^'])'|[^\s\[\]{},:][^\[\]{},:]*:?`)
)

// ParsePattern reads a whole key as reports or rows spell it. The names of fields may be left out, or else
// some of the fields. A star stands for any value. The characters of a board are those of the type as.
func ParsePattern(t, as *table.Type, text string) (Pattern, error) {
	var tokens []string
	for _, token := range wholeToken.FindAllString(typePrefix.ReplaceAllString(text, "{"), -1) {
		tokens = append(tokens, strings.TrimSpace(token))
	}
	var failure error
	for _, hasWords := range []bool{false, true} { // since a board of digits looks like a number
		r := patternReader{tokens: tokens, hasWords: hasWords}
		r.read(t, as)
		switch {
		case r.lacks || len(r.tokens) > 0:
		case r.err == nil:
			return r.pattern, nil
		default:
			failure = cmp.Or(failure, r.err)
		}
	}
	leaves := len(t.Leaves())
	example := table.Schema{}.SpellValue(t.FromLeaves(make([]uint64, leaves)))
	return nil, cmp.Or(failure,
		fmt.Errorf("%.60q is not a %s, which has %d values in this order: %.200s", text, t, leaves, example))
}

type patternReader struct {
	tokens   []string
	hasWords bool // a board may be one token

	pattern Pattern
	lacks   bool // a value that it needs
	err     error
}

func (r *patternReader) next() string {
	if len(r.tokens) == 0 {
		return ""
	}
	return r.tokens[0]
}

func (r *patternReader) skip(t *table.Type) {
	r.pattern = append(r.pattern, make(Pattern, len(t.Leaves()))...)
}

func (r *patternReader) read(t, as *table.Type) {
	board := parseBoard(as, r.next())
	switch {
	case r.hasWords && board != nil:
		r.pattern = append(r.pattern, board...)
		r.tokens = r.tokens[1:]
	case t.Kind == table.Struct:
		r.readFields(t, as)
	case t.Kind == table.Array:
		for range t.Len {
			r.read(t.Elem, as.Elem)
		}
	default:
		r.readLeaf(t)
	}
}

func (r *patternReader) readFields(t, as *table.Type) {
	hasNames := strings.HasSuffix(r.next(), ":")
	for i, field := range t.Fields {
		switch {
		case !hasNames:
			r.read(field.Type, as.Fields[i].Type)
		case strings.Trim(r.next(), `" :`) == field.Name && strings.HasSuffix(r.next(), ":"):
			r.tokens = r.tokens[1:]
			r.read(field.Type, as.Fields[i].Type)
		default:
			r.skip(field.Type)
		}
	}
}

func (r *patternReader) readLeaf(t *table.Type) {
	token := r.next()
	if token == "" || strings.HasSuffix(token, ":") {
		r.lacks = true
		return
	}
	r.tokens = r.tokens[1:]
	if token == "*" {
		r.skip(t)
		return
	}
	value, err := t.ParseInput(token)
	if err != nil && r.err == nil {
		r.err = fmt.Errorf("at value %d: %w", len(r.pattern)+1, err)
	}
	r.pattern = append(r.pattern, &value.Word)
}
