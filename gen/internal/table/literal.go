package table

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"
)

// A Literal is a bool or an integer whose type is not yet known.
type Literal struct {
	IsBool bool
	Number *big.Int // 0 or 1 for a bool
}

// maxLiteralLen fits 64 binary digits with separators, and keeps parsing quick.
const maxLiteralLen = 200

// ParseLiteral reads a Go bool, integer or rune literal, with an optional sign.
func ParseLiteral(text string) (Literal, error) {
	text = strings.TrimSpace(text)
	switch {
	case strings.EqualFold(text, "false"):
		return Literal{true, big.NewInt(0)}, nil
	case strings.EqualFold(text, "true"):
		return Literal{true, big.NewInt(1)}, nil
	case strings.HasPrefix(text, "'"):
		if r, _, rest, err := strconv.UnquoteChar(text[1:], '\''); err == nil && rest == "'" {
			return Literal{Number: big.NewInt(int64(r))}, nil
		}
	case len(text) <= maxLiteralLen:
		if number, ok := new(big.Int).SetString(text, 0); ok {
			return Literal{Number: number}, nil
		}
	}
	return Literal{}, fmt.Errorf("%.40q is not a Go literal such as 7, -3, 0xFF, 'a' or true", text)
}

func (l Literal) String() string {
	if l.IsBool {
		return Bool.Format(l.Number.Uint64())
	}
	return l.Number.String()
}

// Word converts l to a bool or integer kind that can hold it.
func (l Literal) Word(k Kind) (uint64, error) {
	word := l.Number.Uint64()
	if l.Number.Sign() < 0 {
		word = uint64(l.Number.Int64())
	}
	if l.IsBool != (k == Bool) || k.Number(k.Wrap(word)).Cmp(l.Number) != 0 {
		least, greatest := k.Limits()
		return 0, fmt.Errorf("%s does not fit %s, which holds %s..%s", l, k, k.Format(least), k.Format(greatest))
	}
	return word, nil
}

// Parse reads a Go literal of a bool or integer kind.
func (k Kind) Parse(text string) (uint64, error) {
	if word, err := strconv.ParseUint(text, 0, 31); err == nil && k != Bool && k.Wrap(word) == word {
		return word, nil // the common case, without a big.Int
	}
	literal, err := ParseLiteral(text)
	if err != nil {
		return 0, err
	}
	return literal.Word(k)
}
