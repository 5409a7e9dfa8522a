package letters

import (
	"testing"
	"unicode"
)

// Later versions of Unicode have only added letters, and none of them to Latin,
// Greek or Cyrillic's main blocks.
func TestAgainstStandardLibrary(t *testing.T) {
	for r := rune(0); r <= unicode.MaxRune; r++ {
		got, want := IsLetter(r), unicode.IsLetter(r)
		if mayBeNew := unicode.Version != "15.0.0" && r > 0x52F; got != want && (got || !mayBeNew) {
			t.Fatalf("IsLetter(%U) = %t, against Unicode %s", r, got, unicode.Version)
		}
	}
}

func TestSize(t *testing.T) {
	if size := len(_IsLetter_data0) + len(_IsLetter_index0); size > 8<<10 {
		t.Errorf("the table holds %d bytes, over 8 KiB", size)
	}
}
