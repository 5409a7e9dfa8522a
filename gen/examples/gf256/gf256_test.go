package gf256

import "testing"

// 2 generates the field, so adding exponents must multiply.
func TestAgainstLogarithms(t *testing.T) {
	powers := []byte{1}
	for x := 2; x != 1; x <<= 1 {
		if x > 0xFF {
			x ^= 0x11D
		}
		if x == 1 {
			break
		}
		powers = append(powers, byte(x))
	}
	out := make([]byte, len(powers))
	for i, c := range powers {
		MulSlice(c, powers, out)
		for j, got := range out {
			if want := powers[(i+j)%255]; got != want {
				t.Fatalf("%d × %d = %d, want %d", c, powers[j], got, want)
			}
		}
		if products(c) != multiples(c) {
			t.Fatalf("row %d differs from its solver", c)
		}
	}
}
