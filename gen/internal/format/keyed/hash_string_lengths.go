package keyed

import (
	"math"
	"strconv"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/phf"
)

// A lengthClass is some lengths of a string that are read in the same way. Its templates
// repeat [phf.Function.AddString].
type lengthClass struct {
	least, greatest int
	// words are read from $text. The other templates have them as $word0 and so on, for the key.
	words []string
	// find is a case of the function for a lone string, and read one of that for several inputs.
	find, read string
	// compare returns -1 unless $stored is the key. It has the words of that as $stored0 and $stored1.
	compare string
}

// Short keys are compared as words, since == on them would take as long as all the rest.
const (
	compareShort = `
stored := $stored
if len(stored) != $n {
	return -1
}
x := $stored0
y := $stored1
if x != $a || y != $b {
	return -1
}`
	compareShortWords = `
words := &_words[$slot]
if words[0] != $a || words[1] != $b || len($stored) != $n {
	return -1
}`

	compareTiny = `
stored := $stored
if len(stored) != $n || $stored0 != $a {
	return -1
}`
	compareTinyWords = `
words := &_words[$slot]
if words[0] != $a || len($stored) != $n {
	return -1
}`

	compareLong = `
if string($key) != $stored {
	return -1
}`
	compareLongFolded = `
if !_same($key, $stored) {
	return -1
}`

	compareEmpty = `
if len($stored) != 0 {
	return -1
}`
)

// lengthClasses has the most common first.
func (x stringHash) lengthClasses() []lengthClass {
	short := lengthClass{least: 4, greatest: phf.ShortText, find: findShort, read: readShort, compare: compareShort}
	short.words = []string{
		`_load32($text, 0) | _load32($text, $n-4)<<32`,
		`_load32($text, $m) | _load32($text, $n-4-$m)<<32`,
	}
	tiny := lengthClass{least: 1, greatest: 3, find: findTiny, read: readTiny, compare: compareTiny}
	tiny.words = []string{`uint64($text[0]) | uint64($text[$n>>1])<<8 | uint64($text[$n-1])<<16`}
	long := lengthClass{least: phf.ShortText + 1, greatest: math.MaxInt, find: findLong, read: readLong}
	long.words = []string{`_load64($text, i)`, `_load64($text, i+8)`, `_load64($text, $n-16)`, `_load64($text, $n-8)`}
	long.compare = compareLong
	if x.hasWords {
		short.compare = compareShortWords
		tiny.compare = compareTinyWords
	}
	if x.ignoreCase {
		long.compare = compareLongFolded
	}
	return []lengthClass{short, long, tiny, {find: findEmpty, compare: compareEmpty}}
}

// classesOf returns those that some key has in an input, each narrowed to the lengths that are there.
func (x stringHash) classesOf(input int) []lengthClass {
	const none = -1
	var classes []lengthClass
	for _, class := range x.lengthClasses() {
		least, greatest := class.greatest, none
		for entry := range x.count {
			if n := x.inputs[input].At(entry).Len(); class.least <= n && n <= class.greatest {
				least = min(least, n)
				greatest = max(greatest, n)
			}
		}
		if greatest != none {
			class.least = least
			class.greatest = greatest
			classes = append(classes, class)
		}
	}
	return classes
}

// stringCode is the code for one input that is a string, in variables of its own.
type stringCode struct {
	keyCode
	input int
}

// variables are the holes that all its templates share.
func (s stringCode) variables() holes {
	parts := holes{"key": s.keys[s.input], "entry": s.entry, "h": s.h, "seed": hex64(s.function.Seed)}
	for _, name := range []string{"n", "m", "a", "b"} {
		parts[name] = s.scope().Local(name)
	}
	return parts
}

func (s stringCode) scope() gocode.Scope { return scopeOf(s.codeWriter, s.input) }

// hasLength tells whether the string's length is in a class.
func (s stringCode) hasLength(class lengthClass) code {
	parts := s.variables()
	parts["least"] = gocode.Int(class.least)
	parts["greatest"] = gocode.Int(class.greatest)
	if class.least == class.greatest {
		return s.Fill(`$n == $least`, parts)
	}
	return s.Fill(`$n >= $least && $n <= $greatest`, parts)
}

// addWords gives parts a numbered hole for each word of a text.
func (s stringCode) addWords(parts holes, prefix string, class lengthClass, text code) {
	inner := s.variables()
	inner["text"] = text
	for i, word := range class.words {
		if s.IgnoreCase {
			word = "_fold(" + word + ")"
		}
		parts[prefix+strconv.Itoa(i)] = s.scope().Fill(word, inner)
	}
}

// storedText reads the string of the entry, in a form that a class can compare.
func (s stringCode) storedText(class lengthClass) code {
	stored := s.stored(s.input)
	if class.compare == compareLong && s.Inputs[s.input].Type.Name != nil {
		return gocode.Call(gocode.Name("string"), stored)
	}
	return stored
}

// compare returns -1 unless the string is the stored one.
func (s stringCode) compare(class lengthClass, stored code) code {
	parts := s.variables()
	parts["stored"] = stored
	parts["slot"] = s.slotOfHash()
	if class.greatest <= phf.ShortText {
		s.addWords(parts, "stored", class, s.scope().Local("stored"))
	}
	return s.scope().Fill(class.compare, parts)
}

const hashWordsFunc = `
// _hash mixes two words of a key, which has n bytes, into h.
func $name(h, a, b uint64, n int) uint64 {
	high, low := bits.Mul64(h^a, $factor*uint64(2*n+1)^b)
	return high ^ low
}`

// hashWords names the function for one step of the hash.
func (c keyCode) hashWords() code {
	return c.HelperFunc("hash", func(w codeWriter, name code) code {
		return w.Fill(hashWordsFunc, holes{"name": name, "factor": hex64(c.function.Factor())})
	})
}
