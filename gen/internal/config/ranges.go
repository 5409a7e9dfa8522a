package config

import (
	"fmt"
	"math/big"
	"regexp"

	"example.com/answertable/gen/internal/table"
)

// A Range is one inputs.<param> key, with both ends included.
type Range struct {
	Param    string
	Min, Max table.Literal
	At       Place
}

func (r Range) count() *big.Int {
	count := new(big.Int).Sub(r.Max.Number, r.Min.Number)
	return count.Add(count, big.NewInt(1))
}

const literal = `('(?:\\.[^']*|[^'\\])'|[-+]?\w+)`

var (
	exactRange = regexp.MustCompile(`^\s*` + literal + `\s*\.\.\s*` + literal + `\s*$`)
	// nearRange matches "2-18", "2...18", "2 to 18", [2, 18] and a lone 5.
	nearRange = regexp.MustCompile(`^[\s\[(]*` + literal + `(?:(?:\s*(?:\.{2,}[=<]?|[-–—…:,;]|to)\s*|\s+)` + literal + `)?[\s\])]*$`)
)

func (c *Config) inputRange(at Place) (Range, bool) {
	text, isText := at.value().(string)
	if !isText {
		text = fmt.Sprint(at.value())
		c.Problems.Addf(at, "input %.60q must be a range in quotes; write %s", at.name(), likelyRange(text))
		return Range{}, false
	}
	r, err := parseRange(text)
	if err != nil {
		c.Problems.Addf(at, "input %.60q: %v", at.name(), err)
	}
	r.Param, r.At = at.name(), at
	return r, err == nil
}

func parseRange(text string) (r Range, err error) {
	ends := exactRange.FindStringSubmatch(text)
	if ends == nil {
		return Range{}, fmt.Errorf("%.60q is not a range; write %s", text, likelyRange(text))
	}
	if r.Min, err = table.ParseLiteral(ends[1]); err != nil {
		return Range{}, err
	}
	if r.Max, err = table.ParseLiteral(ends[2]); err != nil {
		return Range{}, err
	}
	if r.Min.IsBool != r.Max.IsBool {
		return Range{}, fmt.Errorf("%q mixes a bool with a number; write two of a kind", text)
	}
	if r.Min.Number.Cmp(r.Max.Number) > 0 {
		return Range{}, fmt.Errorf("%q runs backwards; write %q", text, ends[2]+".."+ends[1])
	}
	return r, nil
}

// likelyRange respells a near miss, or else gives an example.
func likelyRange(text string) string {
	if ends := nearRange.FindStringSubmatch(text); ends != nil {
		if ends[2] == "" {
			ends[2] = ends[1]
		}
		if meant := ends[1] + ".." + ends[2]; isLiteral(ends[1]) && isLiteral(ends[2]) {
			return fmt.Sprintf("%q, which includes both ends", meant)
		}
	}
	return `two Go literals around "..", as in "2..18"`
}

func isLiteral(text string) bool {
	_, err := table.ParseLiteral(text)
	return err == nil
}
