package gocode

import (
	"strconv"
	"testing"
	"unicode"
)

// A later Unicode only adds characters.
func TestPrintableIsThatOfUnicode15(t *testing.T) {
	for r := rune(-1); r <= unicode.MaxRune+1; r++ {
		ours, theirs := isPrintable(r), strconv.IsPrint(r)
		if ours != theirs && (ours || unicode.Version == "15.0.0") {
			t.Fatalf("%U: printable is %t", r, ours)
		}
	}
}
