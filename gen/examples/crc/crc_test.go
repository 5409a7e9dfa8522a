package crc

import (
	"hash/crc32"
	"testing"
)

func TestAgainstStandardLibrary(t *testing.T) {
	for b, want := range crc32.IEEETable {
		if got := crc32Table(byte(b)); got != want || remainder(byte(b)) != want {
			t.Errorf("byte %d: the table has %#x and the solver %#x, want %#x", b, got, remainder(byte(b)), want)
		}
	}
	data := []byte("a table in place of a loop")
	if got, want := Checksum(data), crc32.ChecksumIEEE(data); got != want {
		t.Errorf("Checksum = %#x, want %#x", got, want)
	}
}
