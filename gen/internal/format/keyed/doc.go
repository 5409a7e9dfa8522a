// Package keyed is the domain of listed keys: how a file keeps them, and the code that leads
// from a key to its entry.
//
// Take the keys "if", "for" and "go". The header names the input, and the keys are data:
//
//	// key: word string
//
// A store keeps them. Two rest on a perfect hash, which gives every key a slot of its own, say 2, 0
// and 3 of four. A lookup hashes its key, and compares the one that is there.
//
//   - hashedRows leaves the rows in ascending order, so that people can read them, and has an
//     index from each slot to its row.
//   - hashedSlots puts each entry in its slot of the packed columns. A spare slot repeats an entry.
//
// So reading a file needs no hash: it sorts what is stored, and drops the repeats.
//
// The other two are for keys without strings, and do not store them one by one. Their columns, the
// guides, lead from a key to its answer.
//
//   - direct has a cell for every key in some ranges, with a mark.
//   - layered has the keys as the paths of a diagram.
//
// A keyHash is the arithmetic for one kind of key: integers, a few bytes of a string, all of
// some strings, or the words that a board is squeezed into.
package keyed

import (
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/lookup"
)

// Nearly every function here uses these.
type (
	code       = gocode.Code
	holes      = gocode.Holes
	codeWriter = lookup.Writer
)
