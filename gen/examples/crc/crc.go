// Package crc shows the commonest case: an unexported table in the package that
// reads it, in place of a loop in init.
package crc

//go:generate go tool answertable

// Checksum returns the IEEE CRC-32 of data.
func Checksum(data []byte) uint32 {
	crc := ^uint32(0)
	for _, b := range data {
		crc = crc32Table(byte(crc)^b) ^ crc>>8
	}
	return ^crc
}

// remainder divides one byte by the polynomial, a bit at a time.
func remainder(b byte) uint32 {
	const polynomial = 0xEDB88320 // lowest power first
	r := uint32(b)
	for range 8 {
		r = r>>1 ^ r&1*polynomial
	}
	return r
}
