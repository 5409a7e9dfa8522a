package format

import (
	"math"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/phf"
)

// findStringFunc is generic so that the lookup by bytes can share it.
const findStringFunc = `
func $name[K ~string | ~[]byte]($key K) int {
	$n := len($key)
	$cases
	return -1
}`

// These repeat [phf.Function.HashString]. Short keys are compared as words, since == on
// them would take as long as all the rest.
const (
	findShort = `
if $hasLength {
	// Two words hold all the bytes, some of them twice.
	$m := $n >> 1 & 12
	$a := _fold(_load32($key, 0) | _load32($key, $n-4)<<32)
	$b := _fold(_load32($key, $m) | _load32($key, $n-4-$m)<<32)
	$h := $hash($seed, $a, $b, $n)
	$entry := $entryOf($h)
	$compare
	return $entry
}`
	compareShort = `
stored := $stored
if len(stored) != $n {
	return -1
}
x := _fold(_load32(stored, 0) | _load32(stored, $n-4)<<32)
y := _fold(_load32(stored, $m) | _load32(stored, $n-4-$m)<<32)
if x != $a || y != $b {
	return -1
}`
	compareShortWords = `
words := &_words[$slot]
if words[0] != $a || words[1] != $b || len($stored) != $n {
	return -1
}`

	findTiny = `
if $hasLength {
	$a := _fold(uint64($key[0]) | uint64($key[$n>>1])<<8 | uint64($key[$n-1])<<16)
	$h := $hash($seed, $a, 0, $n)
	$entry := $entryOf($h)
	$compare
	return $entry
}`
	compareTiny = `
stored := $stored
if len(stored) != $n || _fold(uint64(stored[0])|uint64(stored[$n>>1])<<8|uint64(stored[$n-1])<<16) != $a {
	return -1
}`
	compareTinyWords = `
words := &_words[$slot]
if words[0] != $a || len($stored) != $n {
	return -1
}`

	findLong = `
if $hasLength {
	$h := uint64($seed)
	for i := 0; i < $n-16; i += 16 {
		$h = $hash($h, _fold(_load64($key, i)), _fold(_load64($key, i+8)), $n)
	}
	$h = $hash($h, _fold(_load64($key, $n-16)), _fold(_load64($key, $n-8)), $n)
	$entry := $entryOf($h)
	$compare
	return $entry
}`
	compareLong = `
if string($key) != $stored {
	return -1
}`
	compareLongFolded = `
if !_same($key, $stored) {
	return -1
}`

	findEmpty = `
if $hasLength {
	return $entryOf($hash($seed, 0, 0, $n))
}`
)

// A lengthClass is some lengths that are read in the same way, and the templates for them.
type lengthClass struct {
	least, greatest int
	find, compare   string
}

// lengthClasses has the most common first.
func (x stringHash) lengthClasses() []lengthClass {
	short := lengthClass{least: 4, greatest: phf.ShortText, find: findShort, compare: compareShort}
	tiny := lengthClass{least: 1, greatest: 3, find: findTiny, compare: compareTiny}
	long := lengthClass{least: phf.ShortText + 1, greatest: math.MaxInt, find: findLong, compare: compareLong}
	if x.hasWords {
		short.compare = compareShortWords
		tiny.compare = compareTinyWords
	}
	if x.ignoreCase {
		long.compare = compareLongFolded
	}
	return []lengthClass{short, long, tiny, {find: findEmpty}}
}

// findFunc declares the function from a string to an entry's number, or -1.
func (x stringHash) findFunc(c keyCode, name code) code {
	c.Uses(gocode.Generics)
	var cases []code
	for _, class := range x.lengthClasses() {
		if hasLength := x.lengthTest(c, class); hasLength != nil {
			cases = append(cases, x.findCase(c, class, hasLength))
		}
	}
	parts := findVariables(c)
	parts["name"] = name
	parts["cases"] = gocode.Lines(cases...)
	return c.Fill(findStringFunc, parts)
}

// findVariables are the holes for the variables that a find function's templates share.
func findVariables(c keyCode) holes {
	parts := holes{"key": c.keys[0], "entry": c.entry, "h": c.h}
	for _, name := range []string{"n", "m", "a", "b"} {
		parts[name] = c.Local(name)
	}
	return parts
}

// lengthTest tells whether the length is between the shortest and the longest key of a class. It is
// nil if there is no such key.
func (x stringHash) lengthTest(c keyCode, class lengthClass) code {
	const none = -1
	least, greatest := class.greatest, none
	for entry := range c.set.Len() {
		if n := x.texts.At(entry).Len(); class.least <= n && n <= class.greatest {
			least = min(least, n)
			greatest = max(greatest, n)
		}
	}
	parts := findVariables(c)
	parts["least"] = gocode.Int(least)
	parts["greatest"] = gocode.Int(greatest)
	switch greatest {
	case none:
		return nil
	case least:
		return c.Fill(`$n == $least`, parts)
	}
	return c.Fill(`$n >= $least && $n <= $greatest`, parts)
}

func (x stringHash) findCase(c keyCode, class lengthClass, hasLength code) code {
	stored := c.stored(0)
	if class.compare == compareLong && c.Inputs[0].Type.Name != nil {
		stored = gocode.Call(gocode.Name("string"), stored)
	}
	parts := findVariables(c)
	parts["hasLength"] = hasLength
	parts["entryOf"] = c.helperFunc("entry", c.set.entryFunc)
	parts["hash"] = c.helperFunc("hash", c.set.hashWordsFunc)
	parts["seed"] = hex64(c.set.function.Seed)
	parts["stored"] = stored
	parts["slot"] = c.slotOfHash()
	parts["compare"] = c.Fill(foldIf(x.ignoreCase, class.compare), parts)
	return c.Fill(foldIf(x.ignoreCase, class.find), parts)
}

const hashWordsFunc = `
// _hash mixes two words of a key, which has n bytes, into h.
func $name(h, a, b uint64, n int) uint64 {
	high, low := bits.Mul64(h^a, $factor*uint64(2*n+1)^b)
	return high ^ low
}`

func (k *keySet) hashWordsFunc(w codeWriter, name code) code {
	return w.Fill(hashWordsFunc, holes{"name": name, "factor": hex64(k.function.Factor())})
}

const entryFunc = `
// _entry returns the number of the only entry whose key can have the hash h.
func $name($h uint64) int {
	return int($entry)
}`

func (k *keySet) entryFunc(w codeWriter, name code) code {
	c := newKeyCode(w, k, nil)
	return w.Fill(entryFunc, holes{"name": name, "h": c.h, "entry": c.entryOfHash()})
}
