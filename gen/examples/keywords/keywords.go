// Package keywords shows a lexer's keyword table: a map that exists only for the
// generator, frozen into constant data that is looked up without allocating.
package keywords

//go:generate go tool answertable

// A Token is the kind of a word.
type Token uint8

// The tokens.
const (
	Name Token = iota
	Select
	From
	Where
	Order
	By
	Limit
)

// Classify tells a keyword, in any letter case, from a name.
func Classify(word []byte) Token { return keywordBytes(word) }
