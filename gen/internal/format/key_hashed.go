package format

import (
	"encoding/binary"
	"fmt"
	"maps"
	"regexp"
	"strconv"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/phf"
	"example.com/answertable/gen/internal/table"
)

// keyCode is the statements that hash a key and compare it with a stored one. They
// repeat the arithmetic of package phf.
type keyCode struct {
	codeWriter
	set  *keySet
	keys []code // the variables that hold the inputs
	slot code   // the variable for the entry's number
}

// scopeOf gives each input its own variables.
func (c keyCode) scopeOf(input int) gocode.Scope {
	if len(c.Inputs) == 1 {
		return c.Scope
	}
	return c.WithSuffix(strconv.Itoa(input))
}

// fillFor fills a template for one input. Calls of _fold are left out unless the
// table ignores case.
func (c keyCode) fillFor(input int, template string, more holes) code {
	if !c.IgnoreCase {
		template = foldCall.ReplaceAllString(template, "$1")
	}
	parts := holes{
		"h":      c.Local("h"),
		"key":    c.keys[input],
		"slot":   c.slot,
		"seed":   hex64(c.set.hash.Seed),
		"first":  hex64(phf.First),
		"second": hex64(phf.Second),
	}
	maps.Copy(parts, more)
	return c.scopeOf(input).Fill(template, parts)
}

// foldCall matches a call of _fold, whose argument has no more than one level of parentheses.
var foldCall = regexp.MustCompile(`_fold\(((?:[^()]|\([^()]*\))*)\)`)

func hex64(word uint64) code { return gocode.Literal(fmt.Sprintf("0x%016X", word)) }

const (
	hashFirstWord = `$h := ($seed ^ uint64($word)) * $first`
	hashNextWord  = `$h = ($h ^ uint64($word)) * $first`
	mixAgain      = `$h = ($h ^ $h>>32) * $second`
	startHash     = `$h := uint64($seed)`
)

// hashText leaves the last 16 bytes or fewer in a and b, and their number in n.
const hashText = `
rest := $key
for ; len(rest) > 16; rest = rest[8:] {
	a := _fold(_word(rest, 0) | _word(rest, 4)<<32)
	$h = _mix($h^a, $first)
}
// Two words hold all the bytes that are left, some of them twice.
var a, b uint64
n := len(rest)
m := n >> 3 << 2
if n >= 4 {
	a = _fold(_word(rest, 0) | _word(rest, n-4)<<32)
	b = _fold(_word(rest, m) | _word(rest, n-4-m)<<32)
} else if n > 0 {
	a = _fold(uint64(rest[0]) | uint64(rest[n>>1])<<8 | uint64(rest[n-1])<<16)
}
$h = _mix($h^a, ($h^$second)*uint64(2*n+1)^b)`

// hash declares h, as the hash of all the inputs.
func (c keyCode) hash() code {
	var steps []code
	for input, in := range c.Inputs {
		switch {
		case in.Type.Kind != table.String:
			steps = append(steps, c.hashWord(input))
		case input == 0:
			steps = append(steps, c.fillFor(input, startHash, nil), c.fillFor(input, hashText, nil))
		default:
			steps = append(steps, c.fillFor(input, hashText, nil))
		}
	}
	return gocode.Lines(steps...)
}

// hashWord mixes a bool or an integer into h.
func (c keyCode) hashWord(input int) code {
	word := c.keys[input]
	if c.Inputs[input].Type.Kind == table.Bool {
		word = c.bit(c.Inputs[input].Type, word)
	}
	template := hashNextWord
	if input == 0 {
		template = hashFirstWord
	}
	if c.set.hash.Twice || len(c.Inputs) > 1 {
		template += "\n" + mixAgain
	}
	return c.fillFor(input, template, holes{"word": word})
}

const (
	slotByTopBits = `h >> $shift`
	slotByPilot   = `uint64(uint32(h>>9)*uint32($pilot)) * $slots >> 32`
)

// findSlot declares c.slot, as the only entry that can have the key.
func (c keyCode) findSlot() code {
	hash := c.set.hash
	slot := arithmetic(c.Fill(slotByTopBits, holes{"shift": gocode.Int(hash.Shift())}))
	if hash.Pilots != nil {
		bucket := c.Fill(`h >> 32 * $buckets >> 32`, holes{"buckets": gocode.Int(len(hash.Pilots))})
		pilot := c.layout.byteAt(c.codeWriter, "pilots", bucket)
		slot = arithmetic(c.Fill(slotByPilot, holes{"pilot": pilot, "slots": gocode.Int(hash.Slots)}))
	}
	load := &loadWriter{codeWriter: c.codeWriter}
	entry := slot.code
	if c.set.rowOfSlot != nil {
		entry = c.set.rowOfSlot.loadFromString(load, "slots", slot)
	}
	load.add(`$slot := int($entry)`, holes{"slot": c.slot, "entry": entry})
	return load.statements()
}

// wordsDiffer lists the conditions under which c.slot is not the key's entry, going
// by the inputs that are not strings.
func (c keyCode) wordsDiffer() []code {
	var conditions []code
	switch {
	case c.set.rowOfSlot != nil:
		conditions = append(conditions, c.Fill(`$slot >= len(_rows)`, holes{"slot": c.slot}))
	case c.set.Len() == 0:
		conditions = append(conditions, c.Fill(`$slot >= 0`, holes{"slot": c.slot}))
	}
	for input, in := range c.Inputs {
		if in.Type.Kind != table.String {
			conditions = append(conditions, c.fillFor(input, `$stored != $key`, holes{"stored": c.stored(input)}))
		}
	}
	return conditions
}

// stored reads an input of the entry in c.slot.
func (c keyCode) stored(input int) code { return c.layout.key(c.codeWriter, input, variable(c.slot)) }

// compareText compares the words that were hashed, since == on short strings
// would take as long as all the rest.
const compareText = `
stored := $stored
switch {
case len(stored) != len($key):
	return -1
case len($key) > 16:
	if $longTextsDiffer {
		return -1
	}
case n >= 4:
	x := _fold(_word(stored, 0) | _word(stored, n-4)<<32)
	y := _fold(_word(stored, m) | _word(stored, n-4-m)<<32)
	if x^a|(y^b) != 0 {
		return -1
	}
case n > 0 && _fold(uint64(stored[0])|uint64(stored[n>>1])<<8|uint64(stored[n-1])<<16) != a:
	return -1
}`

// compareRecord is compareText for a table with a wordsBlob.
const compareRecord = `
if len($key) > 16 {
	stored := $stored
	if len(stored) != len($key) || $longTextsDiffer {
		return -1
	}
	return $slot
}
stored := $record
x := _word(stored, 0) | _word(stored, 4)<<32
y := _word(stored, 8) | _word(stored, 12)<<32
if x^a|(y^b)|uint64(int(stored[16])^n) != 0 {
	return -1
}`

// compareTexts returns -1 unless each string is the stored one.
func (c keyCode) compareTexts() code {
	var steps []code
	for input, in := range c.Inputs {
		if in.Type.Kind != table.String {
			continue
		}
		parts := holes{"stored": c.stored(input), "longTextsDiffer": c.longTextsDiffer(input)}
		if !c.set.hasWords {
			steps = append(steps, c.fillFor(input, compareText, parts))
			continue
		}
		start := c.Fill(`$size * $slot`, holes{"size": gocode.Int(recordBytes), "slot": c.slot})
		end := gocode.Join("+", start, gocode.Int(recordBytes))
		parts["record"] = c.layout.bytesAt(c.codeWriter, "words", start, end)
		steps = append(steps, c.fillFor(input, compareRecord, parts))
	}
	return gocode.Lines(steps...)
}

// longTextsDiffer compares two strings of one length.
func (c keyCode) longTextsDiffer(input int) code {
	if c.IgnoreCase {
		return c.fillFor(input, `!_same(stored, $key)`, nil)
	}
	return c.fillFor(input, `string(stored) != string($key)`, nil)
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
		data = binary.LittleEndian.AppendUint64(data, a)
		data = binary.LittleEndian.AppendUint64(data, b)
		data = append(data, byte(min(len(key[0].Text), recordBytes)))
	}
	const meaning = "17 bytes for each slot: its key as the two words that a lookup hashes, and its length"
	return blob{role: "words", meaning: meaning, data: data}
}

const wordFunc = `
// _word reads four bytes, the lowest first.
func _word[K ~string | ~[]byte](s K, i int) uint64 {
	s = s[i : i+4]
	return uint64(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24)
}`

const mixFunc = `
// _mix makes each bit of its result depend on all those of a and b.
func _mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a, b)
	return high ^ low
}`

const foldFunc = `
// _fold sets bit 5 in each of the eight bytes that is 'A' to 'Z'.
func _fold(x uint64) uint64 {
	const ones = 0x0101010101010101
	low := x & (0x7F * ones)
	return x | (low+(0x80-'A')*ones)&^(low+(0x7F-'Z')*ones)&^x&(0x80*ones)>>2
}`
