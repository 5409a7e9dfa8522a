package format

import (
	"encoding/binary"
	"maps"
	"regexp"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/format/blob"
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/phf"
	"example.com/answertable/gen/internal/table"
)

// textHash is for any key that has a string. It takes in all of every input.
type textHash struct {
	table.Schema
	keys *table.Keys
	// hasRecords tells that each slot also holds the words of its string. That spares a
	// lookup the loads which wait for the string's start.
	hasRecords bool
}

// Records double the data. They pay while the CPU's caches hold it, and the strings
// alone do not fit the first of those.
const (
	minKeysWithRecords = 1 << 12
	maxKeysWithRecords = 1 << 18
)

func newTextHash(schema table.Schema, keys *table.Keys, goal table.Optimize) textHash {
	recordsPay := minKeysWithRecords < keys.Len() && keys.Len() <= maxKeysWithRecords
	hasRecords := goal == table.Speed && isOneString(schema) && recordsPay
	return textHash{Schema: schema, keys: keys, hasRecords: hasRecords}
}

func (x textHash) of(entry int, f *phf.Function) uint64 {
	h := f.Seed
	for _, input := range x.keys.Inputs {
		if value := input.At(entry); value.Kind() == table.String {
			h = phf.AddText(h, x.folded(value))
		} else {
			h = phf.AddWord(h, value.Word(), true)
		}
	}
	return h
}

// folded is the text that is hashed for a string.
func (x textHash) folded(value table.Value) []byte {
	if x.IgnoreCase {
		return table.Fold(value.Text())
	}
	return value.Text()
}

func (x textHash) isQuick() bool {
	const maxQuickBytes = 4096
	bytes := 0
	for _, input := range x.keys.Inputs {
		bytes += len(input.Text)
	}
	return bytes <= maxQuickBytes
}

// A slot's record is the two words of a short key and its length, which is 17 for
// any longer one.
const recordBytes = 17

func (x textHash) blobs(stored entries) []blob.Blob {
	if !x.hasRecords {
		return nil
	}
	data := make([]byte, 0, recordBytes*stored.count)
	for slot := range stored.count {
		text := x.folded(stored.keys[0].At(slot))
		a, b := phf.Words(text)
		data = binary.LittleEndian.AppendUint64(data, a)
		data = binary.LittleEndian.AppendUint64(data, b)
		data = append(data, byte(min(len(text), recordBytes)))
	}
	const meaning = "17 bytes for each slot: its key as the two words that a lookup hashes, and its length"
	return []blob.Blob{{Suffix: "words", Meaning: meaning, Data: data}}
}

func (x textHash) locate(c keyCode, miss code) location {
	find := c.helperFunc("find", func(w codeWriter, name code) code { return x.findFunc(w, c.set, name) })
	return locateByCall(c.codeWriter, gocode.Call(find, c.keys...), miss)
}

const findFunc = `
func $name$signature int {
	$testLength
	$hash
	$findSlot
	$compareWords
	$compareTexts
	return $slot
}`

// findFunc declares the function from inputs to an entry's number, or -1.
func (x textHash) findFunc(w codeWriter, set *keySet, name code) code {
	w.Uses(gocode.Generics) // for _word, which takes a string or bytes
	keys := keyVariables(w)
	c := newKeyCode(w, set, keys, "slot")
	signature := code(jen.Params(w.withInputTypes(keys)...))
	if len(keys) == 1 { // so that the lookup by bytes can share it
		signature = w.Fill(`[K ~string | ~[]byte]($key K)`, holes{"key": keys[0]})
	}
	miss := jen.Return(jen.Lit(-1))
	return w.documented("find", findDoc, w.Fill(findFunc, holes{
		"name":         name,
		"signature":    signature,
		"testLength":   missIf(w, c.lengthDiffers(), miss),
		"hash":         hashInputs(c),
		"findSlot":     c.findSlot(),
		"compareWords": missIf(w, c.inputsDiffer(), miss),
		"compareTexts": x.compareTexts(c),
		"slot":         c.slot,
	}))
}

// fillForText fills a template for one string. Hashing and comparing share the variables
// a, b, n and m. Calls of _fold are left out unless the table ignores case.
func fillForText(c keyCode, input int, template string, more holes) code {
	if !c.IgnoreCase {
		template = foldCall.ReplaceAllString(template, "$1")
	}
	scope := scopeOf(c.codeWriter, input)
	parts := c.hashHoles()
	parts["key"] = c.keys[input]
	for _, shared := range []string{"a", "b", "n", "m"} {
		parts[shared] = scope.Local(shared)
	}
	maps.Copy(parts, more)
	return scope.Fill(template, parts)
}

// foldCall matches a call of _fold, whose argument has no more than one level of parentheses.
var foldCall = regexp.MustCompile(`_fold\(((?:[^()]|\([^()]*\))*)\)`)

const startHash = `$h := uint64($seed)`

// hashText repeats [phf.AddText]. It leaves the last 16 bytes or fewer in $a and $b, their
// number in $n, and where the inner loads start in $m.
const hashText = `
rest := $key
for ; len(rest) > 16; rest = rest[8:] {
	$a := _fold(_word(rest, 0) | _word(rest, 4)<<32)
	$h = _mix($h^$a, $first)
}
// Two words hold all the bytes that are left, some of them twice.
var $a, $b uint64
$n := len(rest)
$m := $n >> 3 << 2
if $n >= 4 {
	$a = _fold(_word(rest, 0) | _word(rest, $n-4)<<32)
	$b = _fold(_word(rest, $m) | _word(rest, $n-4-$m)<<32)
} else if $n > 0 {
	$a = _fold(uint64(rest[0]) | uint64(rest[$n>>1])<<8 | uint64(rest[$n-1])<<16)
}
$h = _mix($h^$a, ($h^$second)*uint64(2*$n+1)^$b)`

// hashInputs declares c.h, as the hash of all the inputs.
func hashInputs(c keyCode) code {
	var steps []code
	if c.Inputs[0].Type.Kind == table.String {
		steps = append(steps, c.Fill(startHash, c.hashHoles()))
	}
	for input, in := range c.Inputs {
		if in.Type.Kind == table.String {
			steps = append(steps, fillForText(c, input, hashText, nil))
		} else {
			steps = append(steps, hashInteger(c, input))
		}
	}
	return gocode.Lines(steps...)
}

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
case $n >= 4:
	x := _fold(_word(stored, 0) | _word(stored, $n-4)<<32)
	y := _fold(_word(stored, $m) | _word(stored, $n-4-$m)<<32)
	if x^$a|(y^$b) != 0 {
		return -1
	}
case $n > 0 && _fold(uint64(stored[0])|uint64(stored[$n>>1])<<8|uint64(stored[$n-1])<<16) != $a:
	return -1
}`

// compareRecord is compareText for a table with records.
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
if x^$a|(y^$b)|uint64(int(stored[16])^$n) != 0 {
	return -1
}`

// compareTexts returns -1 unless each string is the stored one.
func (x textHash) compareTexts(c keyCode) code {
	var steps []code
	for input, in := range c.Inputs {
		if in.Type.Kind != table.String {
			continue
		}
		parts := holes{"stored": c.stored(input), "slot": c.slot}
		stored := scopeOf(c.codeWriter, input).Local("stored")
		parts["longTextsDiffer"] = longTextsDiffer(c, stored, c.keys[input])
		if !x.hasRecords {
			steps = append(steps, fillForText(c, input, compareText, parts))
			continue
		}
		start := gocode.Join("*", gocode.Int(recordBytes), c.slot)
		end := gocode.Join("+", start, gocode.Int(recordBytes))
		parts["record"] = c.BytesAt("words", start, end)
		steps = append(steps, fillForText(c, input, compareRecord, parts))
	}
	return gocode.Lines(steps...)
}

// longTextsDiffer compares two strings of one length.
func longTextsDiffer(c keyCode, stored, key code) code {
	parts := holes{"stored": stored, "key": key}
	if c.IgnoreCase {
		return c.Fill(`!_same($stored, $key)`, parts)
	}
	return c.Fill(`string($stored) != string($key)`, parts)
}
