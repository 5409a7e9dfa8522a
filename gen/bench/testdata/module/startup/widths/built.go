//go:build answertable

package main

import (
	"unicode"

	"bench/runes"
	"bench/startup/peak"
)

var widths [unicode.MaxRune + 1]uint8

func init() {
	for r := range widths {
		widths[r] = uint8(runes.Width(rune(r), false, false))
	}
}

func main() { peak.Print(widths['漢'] == 2) }
