// Package format takes a table to its files and back. It runs nothing and writes
// no file. docs/format.md describes what it writes, which every later release must
// read.
//
// # One column, from the model to its code
//
// Take a table Level(n int) int16 for n in 0..3, with the answers -101, -100, -98
// and -101, and layout = "packed". The model holds them as [table.Values], with one
// column of 16-bit words.
//
// [Write] first asks the table's domain for the entries to store. This domain is a
// box of ranges, where an entry's number tells its inputs, so no keys are
// stored. The answer's type then gives a tree, which here has one column. A string's
// would have three, and a struct's would have a tree for each field.
//
// The packer picks an encoding for each column. These values span less than 4, so it
// picks flat, with two bits for each distance from the least. The encoding
// describes itself on a line of the header, which is all that [Read] goes by:
//
//	// column: answer count=4 width=2 base=-101
//
// The distances 0, 1, 3 and 0 fill one byte, lowest bits first. That is the column's
// blob, and the store of literals puts it in the Go file:
//
//	const _Level_data0 = "" +
//		"\x34"
//
// Had the values been a byte or wider, the blob would be an array of integers. The
// encoding also writes the code that loads an integer, and asks the store how to reach
// a byte of the blob. The accessor puts the domain's test before that:
//
//	func Level(n int) int16 {
//		if n < LevelMinN || n > LevelMaxN {
//			panic("Level: input out of range; want n in 0..3")
//		}
//		return int16(_Level_data0[n>>2]>>(n&3*2)&3) - 101
//	}
//
// # What varies
//
//   - The domain is which entries exist: box.go for ranges, and package keyed.
//   - The arrangement is where each entry of some ranges is stored: package array.
//   - The layout is rows or packed columns: rows*.go and pack*.go.
//   - The encoding is how one column is stored: package encoding.
//   - The store is where the blobs live: store_*.go.
//
// A type whose name ends in Reader reads a file, one that ends in Writer writes
// one, and one that ends in Code gives the Go code for a step of a lookup. That
// code is in templates, beside the functions that fill them; see [gocode].
package format
