// Package kerning shows a frozen map with a struct for its key, which becomes one
// parameter for each field.
package kerning

//go:generate go tool answertable

// Width returns how much narrower kerning makes a text, in thousandths of an em.
func Width(text string) (change int) {
	var left rune
	for _, right := range text {
		if amount, ok := kern(left, right); ok {
			change += int(amount)
		}
		left = right
	}
	return change
}
