package table

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
)

// A Kind is a type's underlying form.
//
// The model holds a bool, an integer or a float as a word: a uint64 that is 0
// or 1, the integer sign-extended, or the float's IEEE 754 bits.
type Kind uint8

// The kinds.
const (
	Bool Kind = iota
	Int
	Int8
	Int16
	Int32
	Int64
	Uint
	Uint8
	Uint16
	Uint32
	Uint64
	Uintptr
	Float32
	Float64
	String
	Array
	Slice
	Struct
)

var kinds = [...]struct {
	name string
	bits int
}{
	Bool: {"bool", 1},
	Int:  {"int", 64}, Int8: {"int8", 8}, Int16: {"int16", 16}, Int32: {"int32", 32}, Int64: {"int64", 64},
	Uint: {"uint", 64}, Uint8: {"uint8", 8}, Uint16: {"uint16", 16}, Uint32: {"uint32", 32}, Uint64: {"uint64", 64},
	Uintptr: {"uintptr", 64},
	Float32: {"float32", 32}, Float64: {"float64", 64},
	String: {name: "string"}, Array: {name: "array"}, Slice: {name: "slice"}, Struct: {name: "struct"},
}

func (k Kind) String() string { return kinds[k].name }

// Bits is the width of a word of this kind, with int, uint and uintptr at 64.
func (k Kind) Bits() int { return kinds[k].bits }

// bytes is Bits in whole bytes.
func (k Kind) bytes() int { return (k.Bits() + 7) / 8 }

// IsWord reports whether k is bool, an integer or a float.
func (k Kind) IsWord() bool { return k <= Float64 }

// IsInteger reports whether k is an integer, signed or not.
func (k Kind) IsInteger() bool { return Int <= k && k <= Uintptr }

// IsDiscrete reports whether k is bool or an integer, which a range can hold.
func (k Kind) IsDiscrete() bool { return k <= Uintptr }

// IsSigned reports whether k is a signed integer.
func (k Kind) IsSigned() bool { return Int <= k && k <= Int64 }

// IsFloat reports whether k is float32 or float64.
func (k Kind) IsFloat() bool { return k == Float32 || k == Float64 }

// IsList reports whether k is an array or a slice.
func (k Kind) IsList() bool { return k == Array || k == Slice }

// Stored is the kind of a word as a column holds it: unsigned for a float's bits,
// and otherwise k itself.
func (k Kind) Stored() Kind {
	switch k {
	case Float32:
		return Uint32
	case Float64:
		return Uint64
	default:
		return k
	}
}

// Unsigned returns the narrowest unsigned kind whose width is bits or more.
func Unsigned(bits int) Kind { return narrowest(bits, Uint8, Uint16, Uint32, Uint64) }

// Signed returns the narrowest signed kind whose width is bits or more.
func Signed(bits int) Kind { return narrowest(bits, Int8, Int16, Int32, Int64) }

func narrowest(bits int, ascending ...Kind) Kind {
	return ascending[slices.IndexFunc(ascending, func(k Kind) bool { return k.Bits() >= bits })]
}

// Wrap reduces word to the kind's width, as a Go conversion does.
func (k Kind) Wrap(word uint64) uint64 {
	unused := 64 - k.Bits()
	if k.IsSigned() {
		return uint64(int64(word) << unused >> unused)
	}
	return word << unused >> unused
}

// Limits returns the least and the greatest word of a bool or integer kind.
func (k Kind) Limits() (least, greatest uint64) {
	if k.IsSigned() {
		greatest = 1<<(k.Bits()-1) - 1
		return ^greatest, greatest
	}
	return 0, k.Wrap(^uint64(0))
}

// Less orders two words: by sign for signed integers, otherwise by their bits.
func (k Kind) Less(a, b uint64) bool {
	if k.IsSigned() {
		return int64(a) < int64(b)
	}
	return a < b
}

// Fits32Bit reports whether word keeps its value on a 32-bit target.
func (k Kind) Fits32Bit(word uint64) bool { return !k.FollowsWord() || k.on32Bit().Wrap(word) == word }

// FollowsWord reports whether k is int, uint or uintptr.
func (k Kind) FollowsWord() bool { return k.on32Bit() != k }

// on32Bit is the kind that k is as wide as on a 32-bit target.
func (k Kind) on32Bit() Kind {
	switch k {
	case Int:
		return Int32
	case Uint, Uintptr:
		return Uint32
	default:
		return k
	}
}

// Format spells a bool or an integer as a Go literal.
func (k Kind) Format(word uint64) string {
	switch {
	case k == Bool:
		return strconv.FormatBool(word != 0)
	case k.IsSigned():
		return strconv.FormatInt(int64(word), 10)
	default:
		return strconv.FormatUint(word, 10)
	}
}

// FormatHex spells an unsigned integer in hex, with all its digits if its width is fixed.
func (k Kind) FormatHex(word uint64) string {
	if k == Uint || k == Uintptr {
		return fmt.Sprintf("0x%X", word)
	}
	return fmt.Sprintf("0x%0*X", k.Bits()/4, word)
}

// Number returns the value of a bool or integer word.
func (k Kind) Number(word uint64) *big.Int {
	if k.IsSigned() {
		return big.NewInt(int64(word))
	}
	return new(big.Int).SetUint64(word)
}
