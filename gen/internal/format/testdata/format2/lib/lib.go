package lib

var Words = map[string][]rune{"amp": {'&'}, "": {}, "\xff": nil, "a rather long key, of many bytes": {'a', 'é'}}

var Pairs = [][2]rune{{'A', 'V'}, {'T', 'o'}, {-1, 0}}

func Kern(left, right rune) int8 { return int8(left - right) }

type Suit uint8

const (
	Clubs Suit = iota
	Hearts
	Spades
)

func Mask(s Suit) uint16 { return 0xF << (4 * s) }

// Wide makes a header line that has to be continued.
type Wide struct {
	Alpha, Bravo, Charlie, Delta, Echo, Foxtrot, Golf, Hotel, India, Juliett, Kilo, Lima, Mike  [2]uint16
	November, Oscar, Papa, Quebec, Romeo, Sierra, Tango, Uniform, Victor, Whiskey, Xray, Yankee [2]uint16
	Zero, One, Two, Three, Four, Five, Six, Seven, Eight, Nine                                  [2]uint16
}

func Alone() Wide { return Wide{Nine: [2]uint16{9, 99}} }

func noise(n int) uint64 {
	x := uint64(n) * 0x9E3779B97F4A7C15
	return (x ^ x>>31) * 0xD6E8FEB86659FD93 >> 20
}

func Few(n int) uint64 { return noise(int(noise(n) % 3)) }

func Patchy(n int) uint8 { return uint8(noise(int(noise(int(noise(n/128)%3)*8+n/16%8)%5)*16 + n%16)) }

func Shifted(n int16) int16 {
	if n < 200 {
		return n + int16(noise(int(n))%16)
	}
	return n
}

func Row(b bool) [3]byte {
	if b {
		return [3]byte{1, 2, 255}
	}
	return [3]byte{}
}
