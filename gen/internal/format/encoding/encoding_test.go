package encoding

import (
	"bytes"
	"testing"

	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/table"
)

// Each of these is the only thing in its file that an earlier format lacks.
func TestEachEncodingNeedsItsFormat(t *testing.T) {
	plain := plainBytes(bytes.Repeat([]byte{1, 2, 3, 4}, 12))
	for _, c := range []struct {
		encoding Encoding
		format   int
	}{
		{plain, 1},
		{newBlocks(plain, []int{4}, powerOfTwo), 1},
		{&tail{kept: plain, count: 100}, 2},
		{&difference{inner: plain, Axis: Axis{1, 48}, kind: table.Uint8}, 2},
		{newBlocks(plain, []int{1}, powerOfTwo), 2},
		{newBlocks(plain, []int{12}, powerOfTwo), 2},
		{newBlocks(plain, []int{2, 8}, powerOfTwo), 2},
		{storeAs(plain, table.Uint8, 3, 0), 3},
		{&curve{line: line{kind: table.Uint8}, anchors: plain, rests: plain}, 6},
		{storeAs(plainBytes([]byte{0, 1}), table.Bool, 8, 0), 3},
		{newBlocks(storeAs(plain, table.Uint8, 2, 1), []int{2}, powerOfTwo), 3},
	} {
		h := new(header.Writer)
		if attributes := c.encoding.Describe(h, Place{}); h.Format() != c.format {
			t.Errorf("%s needs format %d, want %d", attributes, h.Format(), c.format)
		}
	}
}

// newcomer is an encoding that says nothing of arrays of bytes.
type newcomer struct{ Encoding }

func TestArraysOfBytesGetOnlyEncodingsThatKeepThemWhole(t *testing.T) {
	plain := plainBytes(bytes.Repeat([]byte{1, 2, 3, 4}, 12))
	const length = 8
	for want, encodings := range map[bool][]Encoding{
		true: {plain, newBlocks(plain, []int{2 * length}, wholeBytes)},
		false: {
			newcomer{plain},
			newBlocks(plain, []int{length / 2}, wholeBytes),
			newFlat(plain, table.Uint8, powerOfTwo),
		},
	} {
		for _, e := range encodings {
			whole := firstInPieces([]candidate{{build: func() Encoding { return e }}}, length)
			if kept := whole != nil; kept != want {
				t.Errorf("%T, %s: kept is %t", e, e.Describe(new(header.Writer), Place{}), kept)
			}
		}
	}
}
