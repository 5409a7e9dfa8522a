package lib

type Access uint8

const (
	Read Access = 1 << iota
	Write
)

var Modes = map[string]Access{"r": Read, "r+": Read | Write, "": 0, "odd": 129}

var Entities = map[rune][]rune{'Æ': {'A', 'E'}, '\n': {'\'', 0xAD}, -1: {0xD800}}

func noise(n int) uint64 {
	x := uint64(n) * 0x9E3779B97F4A7C15
	return (x ^ x>>31) * 0xD6E8FEB86659FD93 >> 20
}

func Signed(n int) int16 { return int16(noise(n)) }

func Odd(n int) bool { return noise(n)%2 == 1 }

func Patchy(n int) uint32 { return uint32(noise(int(noise(n/32)%3)*32 + n%32)) }

func Few(n int) uint64 { return noise(int(noise(n) % 5)) }

func Steps(n int) uint8 { return uint8(noise(int(noise(n/8)%6)*8+n%8) % 29) }

func Wide(n int) uint64 { return noise(n) % (1 << 37) }

type Shape struct{ Sides []uint8 }

var Shapes = map[string]*Shape{"point": {}, "triangle": {[]uint8{3, 4, 5}}}
