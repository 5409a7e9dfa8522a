package letters

import (
	"testing"
	"unicode"
)

func TestAgainstStandardLibrary(t *testing.T) {
	for r := rune(0); r <= unicode.MaxRune; r++ {
		if got := IsLetter(r); got != unicode.IsLetter(r) {
			t.Fatalf("IsLetter(%U) = %t; if Unicode %s is new to this table, run go generate", r, got, unicode.Version)
		}
	}
}

func TestSize(t *testing.T) {
	if size := len(_IsLetter_data0) + len(_IsLetter_index0); size > 8<<10 {
		t.Errorf("the table holds %d bytes, over 8 KiB", size)
	}
}
