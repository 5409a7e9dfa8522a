package table

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

// A Pattern has the word that each leaf of a whole key must have, or nil where any will do.
type Pattern []*uint64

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

// parseWhole reads a pattern that has all of a key.
func (t *Type) parseWhole(text string) (Scalar, error) {
	p, err := t.ParsePattern(text)
	if err != nil {
		return Scalar{}, err
	}
	var words []uint64
	for _, word := range p {
		if word == nil {
			return Scalar{}, fmt.Errorf("%.60q leaves out some of a %s; give all its values", text, t)
		}
		words = append(words, *word)
	}
	return t.fromLeaves(words).Scalar(), nil
}

// ParsePattern reads a whole key as reports or rows spell it. The names of fields may be left out, or else
// some of the fields. A star stands for any value.
func (t *Type) ParsePattern(text string) (Pattern, error) {
	var tokens []string
	for _, token := range wholeToken.FindAllString(typePrefix.ReplaceAllString(text, "{"), -1) {
		tokens = append(tokens, strings.TrimSpace(token))
	}
	var failure error
	for _, hasWords := range []bool{false, true} { // since a board of digits looks like a number
		r := patternReader{tokens: tokens, hasWords: hasWords}
		r.read(t)
		switch {
		case r.lacks || len(r.tokens) > 0:
		case r.err == nil:
			return r.pattern, nil
		default:
			failure = cmp.Or(failure, r.err)
		}
	}
	leaves := len(t.Leaves())
	example := Schema{}.SpellValue(t.fromLeaves(make([]uint64, leaves)))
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

func (r *patternReader) skip(t *Type) {
	r.pattern = append(r.pattern, make(Pattern, len(t.Leaves()))...)
}

func (r *patternReader) read(t *Type) {
	board := t.parseBoard(r.next())
	switch {
	case r.hasWords && board != nil:
		r.pattern = append(r.pattern, board...)
		r.tokens = r.tokens[1:]
	case t.Kind == Struct:
		r.readFields(t)
	case t.Kind == Array:
		for range t.Len {
			r.read(t.Elem)
		}
	default:
		r.readLeaf(t)
	}
}

func (r *patternReader) readFields(t *Type) {
	hasNames := strings.HasSuffix(r.next(), ":")
	for _, field := range t.Fields {
		switch {
		case !hasNames:
			r.read(field.Type)
		case strings.Trim(r.next(), `" :`) == field.Name && strings.HasSuffix(r.next(), ":"):
			r.tokens = r.tokens[1:]
			r.read(field.Type)
		default:
			r.skip(field.Type)
		}
	}
}

func (r *patternReader) readLeaf(t *Type) {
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
