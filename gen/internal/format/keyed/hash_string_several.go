package keyed

import (
	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/table"
)

// findSeveralFunc is for a key of several inputs, of which some are strings.
const findSeveralFunc = `
func $name($params) int {
	$hash
	$findEntry
	$compareIntegers
	$compareStrings
	return $entry
}`

const (
	startHash = `$h := uint64($seed)`

	// hashString leaves the string's last two words in $a and $b.
	hashString = `
$n := len($key)
var $a, $b uint64
switch {
$cases
default:
	return -1
}
$h = $hash($h, $a, $b, $n)`

	readShort = `
// Two words hold all the bytes, some of them twice.
$m := $n >> 1 & 12
$a = $word0
$b = $word1`
	readTiny = `$a = $word0`
	readLong = `
for i := 0; i < $n-16; i += 16 {
	$h = $hash($h, $word0, $word1, $n)
}
$a = $word2
$b = $word3`

	compareString = `
switch {
$cases
}`
	lengthCase = `
case $hasLength:
	$body`
	repeatInset = `$m := $n >> 1 & 12`
)

// findSeveralFunc declares the function from inputs to an entry's number, or -1.
func (x stringHash) findSeveralFunc(c keyCode, name code) code {
	c.Uses(gocode.Generics) // for _load32, which takes a string or bytes
	var steps, comparisons []code
	if c.Inputs[0].Type.Kind == table.String {
		steps = append(steps, c.Fill(startHash, c.hashHoles()))
	}
	for input, in := range c.Inputs {
		if in.Type.Kind != table.String {
			steps = append(steps, hashInteger(c, input))
			continue
		}
		s := stringCode{keyCode: c, input: input}
		classes := x.classesOf(input)
		steps = append(steps, s.hashIn(classes))
		comparisons = append(comparisons, s.compareIn(classes))
	}
	return c.Fill(findSeveralFunc, holes{
		"name":            name,
		"params":          gocode.List(c.WithInputTypes(c.keys)...),
		"hash":            gocode.Lines(steps...),
		"findEntry":       c.findEntry(),
		"compareIntegers": c.MissIf(c.inputsDiffer(), jen.Return(jen.Lit(-1))),
		"compareStrings":  gocode.Lines(comparisons...),
		"entry":           c.entry,
	})
}

// hashIn mixes the string into the hash, or returns -1 if it is in none of the classes.
func (s stringCode) hashIn(classes []lengthClass) code {
	parts := s.variables()
	parts["hash"] = s.hashWords()
	var cases []code
	for _, class := range classes {
		var read code
		if class.read != "" {
			s.addWords(parts, "word", class, s.keys[s.input])
			read = s.scope().Fill(class.read, parts)
		}
		cases = append(cases, s.Fill(lengthCase, holes{"hasLength": s.hasLength(class), "body": read}))
	}
	parts["cases"] = gocode.Lines(cases...)
	return s.Fill(hashString, parts)
}

// compareIn returns -1 unless the string, which is in one of the classes, is the stored one.
func (s stringCode) compareIn(classes []lengthClass) code {
	var cases []code
	for _, class := range classes {
		body := s.compare(class, s.storedText(class))
		if class.read == readShort {
			body = gocode.Lines(s.Fill(repeatInset, s.variables()), body)
		}
		if len(classes) == 1 {
			return body
		}
		cases = append(cases, s.Fill(lengthCase, holes{"hasLength": s.hasLength(class), "body": body}))
	}
	return s.Fill(compareString, holes{"cases": gocode.Lines(cases...)})
}
