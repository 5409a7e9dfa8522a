package lookup

// Library holds the helpers that are the same in every file, by their suffixes.
var Library = map[string]string{
	"bit":     bitFunc,
	"load32":  load32Func,
	"load64":  load64Func,
	"fold":    foldFunc,
	"same":    sameFunc,
	"gather":  gatherFunc,
	"ifBelow": ifBelowFunc,
}

const bitFunc = `
func _bit(b bool) int {
	if b {
		return 1
	}
	return 0
}`

const ifBelowFunc = `
// _ifBelow returns n if a is less than b, and otherwise 0. Unlike an if, it has no branch.
func _ifBelow(a, b uint64, n int) int {
	_, borrow := bits.Sub64(a, b, 0)
	return n & -int(borrow)
}`

const load32Func = `
// _load32 reads four bytes, the lowest first.
func _load32[K ~string | ~[]byte](s K, i int) uint64 {
	s = s[i : i+4]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24
}`

const load64Func = `
// _load64 reads eight bytes, the lowest first.
func _load64[K ~string | ~[]byte](s K, i int) uint64 {
	s = s[i : i+8]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}`

const foldFunc = `
// _fold sets bit 5 in each of the eight bytes that is 'A' to 'Z'.
func _fold(x uint64) uint64 {
	const ones = 0x0101010101010101
	low := x & (0x7F * ones)
	return x | (low+(0x80-'A')*ones)&^(low+(0x7F-'Z')*ones)&^x&(0x80*ones)>>2
}`

const gatherFunc = `
// _gather joins the low n bits of each of eight bytes, which have no others.
func _gather(x uint64, n uint) uint64 {
	x = x&0x00FF00FF00FF00FF | x&^0x00FF00FF00FF00FF>>(8-n)
	x = x&0x0000FFFF0000FFFF | x&^0x0000FFFF0000FFFF>>(16-2*n)
	return x&0xFFFFFFFF | x>>32<<(4*n)
}`

const sameFunc = `
// _same reports whether two texts are equal but for the case of ASCII letters.
func _same[A, B ~string | ~[]byte](a A, b B) bool {
	if len(a) != len(b) {
		return false
	}
	for i := 0; i < len(a); i++ {
		lower := a[i] | 0x20
		if a[i] != b[i] && (lower != b[i]|0x20 || lower < 'a' || lower > 'z') {
			return false
		}
	}
	return true
}`
