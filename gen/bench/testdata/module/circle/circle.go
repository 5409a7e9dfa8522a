// Package circle counts a number's one bits, with its own table or without it.
package circle

func itself(n int) uint8 {
	if n == 0 {
		return 0
	}
	return ones(n/2) + uint8(n%2)
}

func plain(n int) uint8 {
	if n == 0 {
		return 0
	}
	return plain(n/2) + uint8(n%2)
}
