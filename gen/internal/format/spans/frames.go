package spans

import (
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
	"slices"

	"example.com/answertable/gen/internal/table"
)

// frameSize is the number of steps in a frame, where that is not 1.
const frameSize = 32

// frames are the starts of some steps, as a file has them.
type frames struct {
	heads table.Words
	// These are for frames of frameSize. Each has a form, and a distance from its head for each other start.
	forms     table.Words
	distances []byte
}

const (
	distancesBlob    = "distances"
	distancesMeaning = "the distance of each start from the head of its frame, in the form of that frame"
	// padding lets a lookup read eight bytes at any distance.
	padding = 7
)

// A form tells how a frame's distances are stored. As a word it has the shift in its lowest six bits, then the
// width less 1 in three, and then the widths before.
type form struct {
	shift  int // the low bits that are 0 in all of them, and are left out
	width  int // of each, in bytes
	before int // the sum of the widths of the earlier frames
}

func (f form) word() uint64 { return uint64(f.before)<<9 | uint64(f.width-1)<<6 | uint64(f.shift) }

func formOf(word uint64) form {
	return form{shift: int(word & 63), width: int(word>>6&7) + 1, before: int(word >> 9)}
}

// newFrames fills up the last frame with repeats of the last start.
func newFrames(starts []uint64, perFrame int) (f frames) {
	if perFrame == 1 {
		return frames{heads: starts}
	}
	before := 0
	for frame := range slices.Chunk(starts, frameSize) {
		head, last := frame[0], frame[len(frame)-1]
		var used uint64 // the bits that any distance has
		for _, start := range frame {
			used |= start - head
		}
		shift := bits.TrailingZeros64(used) % 64
		width := max(1, (bits.Len64((last-head)>>shift)+7)/8)

		f.heads = append(f.heads, head)
		f.forms = append(f.forms, form{shift: shift, width: width, before: before}.word())
		for n := 1; n < frameSize; n++ {
			distance := (frame[min(n, len(frame)-1)] - head) >> shift
			f.distances = binary.LittleEndian.AppendUint64(f.distances, distance)[:len(f.distances)+width]
		}
		before += width
	}
	f.distances = append(f.distances, make([]byte, padding)...)
	return f
}

var errDamaged = errors.New("its spans are out of order, or out of their type")

// startIn returns start n of a frame.
func startIn(head uint64, f form, n int, distances []byte) (uint64, error) {
	if n == 0 {
		return head, nil
	}
	at := int64(f.before)*(frameSize-1) + int64((n-1)*f.width)
	if f.before < 0 || f.before > len(distances) || at+8 > int64(len(distances)) {
		return 0, errDamaged
	}
	distance := binary.LittleEndian.Uint64(distances[at:]) & (math.MaxUint64 >> (64 - 8*f.width))
	return head + distance<<f.shift, nil
}
