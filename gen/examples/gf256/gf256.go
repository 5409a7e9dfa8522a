// Package gf256 shows rows that are used in place: an erasure code multiplies a
// whole block by one constant, through a pointer to that constant's row.
package gf256

//go:generate go tool answertable

// MulSlice sets out to c times each byte of in, in GF(256).
func MulSlice(c byte, in, out []byte) {
	row := productsRef(c)
	for i, x := range in {
		out[i] = row[x]
	}
}

// multiples returns c times each byte.
func multiples(c byte) (row [256]byte) {
	for x := range row {
		row[x] = multiply(c, byte(x))
	}
	return row
}

// multiply multiplies without carries, modulo x⁸ + x⁴ + x³ + x² + 1.
func multiply(a, b byte) (product byte) {
	const lowTerms = 0x1D // of that polynomial
	for ; b > 0; b >>= 1 {
		if b&1 == 1 {
			product ^= a
		}
		overflows := a >= 0x80
		a <<= 1
		if overflows {
			a ^= lowTerms
		}
	}
	return product
}
