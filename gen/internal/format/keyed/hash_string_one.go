package keyed

import "example.com/answertable/gen/internal/format/gocode"

// findOneFunc is for a key that is one string, and branches on its length once. It is generic so
// that the lookup by bytes can share it.
const findOneFunc = `
func $name[K ~string | ~[]byte]($key K) int {
	$n := len($key)
	$cases
	return -1
}`

const (
	findShort = `
if $hasLength {
	// Two words hold all the bytes, some of them twice.
	$m := $n >> 1 & 12
	$a := $word0
	$b := $word1
	$h := $hash($seed, $a, $b, $n)
	$entry := $entryOf($h)
	$compare
	return $entry
}`
	findTiny = `
if $hasLength {
	$a := $word0
	$h := $hash($seed, $a, 0, $n)
	$entry := $entryOf($h)
	$compare
	return $entry
}`
	findLong = `
if $hasLength {
	$h := uint64($seed)
	for i := 0; i < $n-16; i += 16 {
		$h = $hash($h, $word0, $word1, $n)
	}
	$h = $hash($h, $word2, $word3, $n)
	$entry := $entryOf($h)
	$compare
	return $entry
}`
	findEmpty = `
if $hasLength {
	return $entryOf($hash($seed, 0, 0, $n))
}`
)

// findOneFunc declares the function from a string to an entry's number, or -1.
func (x stringHash) findOneFunc(c keyCode, name code) code {
	c.Uses(gocode.Generics)
	s := stringCode{keyCode: c}
	var cases []code
	for _, class := range x.classesOf(0) {
		cases = append(cases, s.findCase(class))
	}
	parts := s.variables()
	parts["name"] = name
	parts["cases"] = gocode.Lines(cases...)
	return c.Fill(findOneFunc, parts)
}

func (s stringCode) findCase(class lengthClass) code {
	stored := s.storedText(class)
	parts := s.variables()
	parts["hasLength"] = s.hasLength(class)
	parts["entryOf"] = s.HelperFunc("entry", s.entryFunc)
	parts["hash"] = s.hashWords()
	parts["compare"] = s.compare(class, stored)
	s.addWords(parts, "word", class, s.keys[0])
	return s.Fill(class.find, parts)
}

const entryFunc = `
// _entry returns the number of the only entry whose key can have the hash h.
func $name($h uint64) int {
	return int($entry)
}`

func (p perfectHash) entryFunc(w codeWriter, name code) code {
	c := newKeyCode(w, p, nil)
	return w.Fill(entryFunc, holes{"name": name, "h": c.h, "entry": c.entryOfHash()})
}
