package config

import (
	"regexp"
	"strings"
)

// A Span names the parts of a list's element that tell which inputs it covers. Each is a field, or an index such
// as "[0]".
type Span struct {
	First, Last  string // Last is empty if an element reaches to the start of the next
	ExcludesLast bool
	At           Place
}

func (s *Span) String() string {
	if s.ExcludesLast {
		return s.First + "..<" + s.Last
	}
	return s.First + ".." + s.Last
}

var spanSyntax = regexp.MustCompile(`^([\pL\pN_]+|\[\d+\])\.\.(?:(<?)([\pL\pN_]+|\[\d+\]))?$`)

// span returns nil after a mistake.
func (c *Config) span(at Place) *Span {
	text, ok := c.text(at)
	if !ok {
		return nil
	}
	parts := spanSyntax.FindStringSubmatch(strings.Join(strings.Fields(text), ""))
	if parts == nil || parts[1] == parts[3] {
		c.Problems.Addf(at, "%s %.60q does not name the ends of a span; write two fields of the list's elements, "+
			`as in "From..To" or "From..<To", or one, as in "From..", or two indexes, as in "[0]..[1]"`,
			at.name(), text)
		return nil
	}
	return &Span{First: parts[1], Last: parts[3], ExcludesLast: parts[2] != "", At: at}
}
