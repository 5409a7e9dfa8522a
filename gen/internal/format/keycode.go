package format

import (
	"encoding/binary"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/format/phf"
	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// keyCode writes the statements that hash and compare one input of a key. Their
// shape is fixed, so they are templates.
type keyCode struct {
	*file
	hash    *phf.Function
	keys    []string // the variables that hold the inputs
	h, slot string
}

// text is the constraint for a string input.
const text = "~string | ~[]byte"

// local names a variable that each input has its own of.
func (c keyCode) local(name string, input int) string {
	if len(c.Inputs) > 1 {
		name += strconv.Itoa(input)
	}
	return c.fresh(name)
}

// hashAll declares h.
func (c keyCode) hashAll() (code []jen.Code) {
	h := jen.Id(c.h)
	for input, in := range c.Inputs {
		word, from, assign := jen.Id(c.keys[input]), jen.Code(h), "="
		if input == 0 {
			from, assign = hex64(c.hash.Seed), ":="
		}
		switch in.Type.Kind {
		case table.String:
			if input == 0 {
				code = append(code, h.Clone().Op(":=").Uint64().Call(from))
			}
			code = append(code, c.hashText(input))
			continue
		case table.Bool:
			word = c.bit(word)
		}
		code = append(code, h.Clone().Op(assign).Parens(jen.Add(from).Op("^").Uint64().Call(word)).Op("*").Add(hex64(phf.First)))
		if c.hash.Twice || len(c.Inputs) > 1 {
			code = append(code, h.Clone().Op("=").Parens(h.Clone().Op("^").Add(h).Op(">> 32")).Op("*").Add(hex64(phf.Second)))
		}
	}
	return code
}

// differs compares a bool or an integer with the one that is stored.
func (c keyCode) differs(input int) *jen.Statement {
	return jen.Add(c.layout.key(c.file, input, jen.Id(c.slot))).Op("!=").Id(c.keys[input])
}

func (c keyCode) hashText(input int) jen.Code {
	return c.expand(input, `$rest := $key
		for ; len($rest) > 16; $rest = $rest[8:] {
			$h = $mix($h ^ $fold($word($rest, 0) | $word($rest, 4)<<32), $first)
		}
		var $a, $b uint64
		$n := len($rest)
		$m := $n >> 3 << 2
		if $n >= 4 {
			$a, $b = `+words("$rest")+`
		} else if $n > 0 {
			$a = `+shortWord("$rest")+`
		}
		$h = $mix($h^$a, ($h^$second)*uint64(2*$n+1)^$b)`)
}

// compareText compares the words that were hashed, since == on short strings
// would take as long as all the rest.
func (c keyCode) compareText(input int) []jen.Code {
	return []jen.Code{c.stored(input), c.expand(input, `switch {
		case len($stored) != len($key):
			return -1
		case len($key) > 16:
			if `+c.longDiffers()+` {
				return -1
			}
		case $n >= 4:
			if $x, $y := `+words("$stored")+`; $x^$a|($y^$b) != 0 {
				return -1
			}
		case $n > 0 && `+shortWord("$stored")+` != $a:
			return -1
		}`)}
}

func (c keyCode) stored(input int) jen.Code {
	return jen.Id(c.local("stored", input)).Op(":=").Add(c.layout.key(c.file, input, jen.Id(c.slot)))
}

// longDiffers compares two strings of one length.
func (c keyCode) longDiffers() string {
	if c.IgnoreCase {
		return "$differ($stored, $key)"
	}
	return "string($stored) != string($key)"
}

// A slot's record is the two words of a short key and its length, which is 17 for
// any longer one.
const recordBytes = 17

func wordsBlob(keys *table.Column, slots int, ignoreCase bool) blob {
	data := make([]byte, 0, recordBytes*slots)
	for slot := range slots {
		key := table.Key{keys.At(slot).Scalar()}
		if ignoreCase {
			key = key.Folded()
		}
		a, b := phf.Words(key[0].Text)
		data = append(binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(data, a), b), byte(min(len(key[0].Text), recordBytes)))
	}
	return blob{role: "words", meaning: "each short key as the words that a lookup hashes, and its length", data: data}
}

// compareWords is compareText for a table with a wordsBlob.
func (c keyCode) compareWords() []jen.Code {
	start := jen.Lit(recordBytes).Op("*").Id(c.slot)
	return []jen.Code{
		jen.If(c.expand(0, "len($key) > 16")).Block(c.stored(0), c.expand(0, `if len($stored) != len($key) || `+c.longDiffers()+` {
				return -1
			}`), jen.Return(jen.Id(c.slot))),
		jen.Id(c.local("stored", 0)).Op(":=").Add(c.layout.bytesAt(c.file, "words", start, start.Clone().Op("+").Lit(recordBytes))),
		c.expand(0, `$x, $y := $word($stored, 0)|$word($stored, 4)<<32, $word($stored, 8)|$word($stored, 12)<<32
			if $x^$a|($y^$b)|uint64(int($stored[16])^$n) != 0 {
				return -1
			}`),
	}
}

func words(s string) string {
	return fmt.Sprintf("$fold($word(%s, 0) | $word(%[1]s, $n-4)<<32), $fold($word(%[1]s, $m) | $word(%[1]s, $n-4-$m)<<32)", s)
}

func shortWord(s string) string {
	return fmt.Sprintf("$fold(uint64(%s[0]) | uint64(%[1]s[$n>>1])<<8 | uint64(%[1]s[$n-1])<<16)", s)
}

// expand gives each $name in a template its spelling in this file.
func (c keyCode) expand(input int, template string) jen.Code {
	return jen.Op(os.Expand(template, func(name string) string {
		switch name {
		case "h":
			return c.h
		case "first":
			return fmt.Sprintf("0x%016X", uint64(phf.First))
		case "second":
			return fmt.Sprintf("0x%016X", uint64(phf.Second))
		case "fold":
			if !c.IgnoreCase {
				return "" // gofmt keeps only the parentheses that are needed or harmless
			}
			fallthrough
		case "word", "mix", "differ":
			c.declareOnce(name, func(helper jen.Code) jen.Code { return jen.Func().Add(helper).Add(c.textHelper(name)) })
			return naming.Helper(c.Name, name)
		}
		return c.local(name, input)
	}))
}

// textHelper is a function's declaration, from after its name.
func (c keyCode) textHelper(role string) jen.Code {
	switch role {
	case "word":
		return jen.Op(`[K ` + text + `](s K, i int) uint64 {
			s = s[i : i+4]
			return uint64(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24)
		}`)
	case "mix":
		high, low := jen.Id(c.i), jen.Id(c.j)
		return jen.Params(jen.List(high, low).Uint64()).Uint64().Block(
			jen.List(high, low).Op("=").Add(c.standard("math/bits", "Mul64")).Call(high, low), jen.Return(high.Clone().Op("^").Add(low)))
	case "fold":
		return jen.Op(`(x uint64) uint64 {
			// Sets bit 5 in each of the eight bytes that is 'A' to 'Z'.
			const ones = 0x0101010101010101
			low := x & (0x7F * ones)
			return x | (low+(0x80-'A')*ones)&^(low+(0x7F-'Z')*ones)&^x&(0x80*ones)>>2
		}`)
	default:
		return jen.Op(strings.ReplaceAll(`[A, B `+text+`](a A, b B) bool {
			for i := 0; i < len(a); i++ {
				if fold(uint64(a[i])) != fold(uint64(b[i])) {
					return true
				}
			}
			return false
		}`, "fold", naming.Helper(c.Name, "fold")))
	}
}
