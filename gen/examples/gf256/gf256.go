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

// multiples multiplies without carries, modulo x⁸ + x⁴ + x³ + x² + 1.
func multiples(c byte) (row [256]byte) {
	for x := range row {
		for power, bits := c, x; bits > 0; power, bits = power<<1^power>>7*0x1D, bits>>1 {
			row[x] ^= power * byte(bits&1)
		}
	}
	return row
}
