//go:build answertable

package kerning

type pair struct{ left, right rune }

// Pairs is made up, in the manner of a font's.
var Pairs = map[pair]int8{
	{'A', 'V'}: -70, {'A', 'W'}: -50, {'V', 'A'}: -80, {'W', 'A'}: -50,
	{'T', 'o'}: -120, {'T', 'é'}: -90, {'L', '’'}: -110, {'f', ')'}: 20,
}
