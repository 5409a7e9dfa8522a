package format

import (
	"maps"
	"regexp"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/phf"
	"example.com/answertable/gen/internal/table"
)

// textHash is for a key of several inputs, of which some are strings. It takes in all of each.
type textHash struct {
	table.Schema
	keys *table.Keys
}

func (x textHash) of(entry int, f *phf.Function) uint64 {
	h := f.Seed
	for _, input := range x.keys.Inputs {
		if value := input.At(entry); value.Kind() == table.String {
			h = phf.AddText(h, hashedText(value, x.IgnoreCase))
		} else {
			h = phf.AddWord(h, value.Word(), true)
		}
	}
	return h
}

// hashedText is the text that is hashed for a string.
func hashedText(value table.Value, ignoreCase bool) []byte {
	if ignoreCase {
		return table.Fold(value.Text())
	}
	return value.Text()
}

// maxQuickBytes of keys can be hashed under thousands of seeds.
const maxQuickBytes = 4096

func (x textHash) isQuick() bool {
	bytes := 0
	for _, input := range x.keys.Inputs {
		bytes += len(input.Text)
	}
	return bytes <= maxQuickBytes
}

func (x textHash) locate(c keyCode, miss code) location {
	return c.locateByFind(x.findFunc, miss)
}

const findFunc = `
func $name($params) int {
	$hash
	$findEntry
	$compareWords
	$compareTexts
	return $entry
}`

// findFunc declares the function from inputs to an entry's number, or -1.
func (x textHash) findFunc(c keyCode, name code) code {
	c.Uses(gocode.Generics) // for _load32, which takes a string or bytes
	miss := jen.Return(jen.Lit(-1))
	return c.Fill(findFunc, holes{
		"name":         name,
		"params":       gocode.List(c.withInputTypes(c.keys)...),
		"hash":         hashInputs(c),
		"findEntry":    c.findEntry(),
		"compareWords": missIf(c.codeWriter, c.inputsDiffer(), miss),
		"compareTexts": compareTexts(c),
		"entry":        c.entry,
	})
}

// fillForText fills a template for one string. Hashing and comparing share the variables
// a, b, n and m.
func fillForText(c keyCode, input int, template string, more holes) code {
	scope := scopeOf(c.codeWriter, input)
	parts := c.hashHoles()
	parts["key"] = c.keys[input]
	for _, shared := range []string{"a", "b", "n", "m"} {
		parts[shared] = scope.Local(shared)
	}
	maps.Copy(parts, more)
	return scope.Fill(foldIf(c.IgnoreCase, template), parts)
}

// foldIf leaves the calls of _fold out of a template, unless the table ignores case.
func foldIf(ignoreCase bool, template string) string {
	if ignoreCase {
		return template
	}
	return foldCall.ReplaceAllString(template, "$1")
}

// foldCall matches a call of _fold, whose argument has no more than one level of parentheses.
var foldCall = regexp.MustCompile(`_fold\(((?:[^()]|\([^()]*\))*)\)`)

const startHash = `$h := uint64($seed)`

// hashText repeats [phf.AddText]. It leaves the last 16 bytes or fewer in $a and $b, their
// number in $n, and where the inner loads start in $m.
const hashText = `
rest := $key
for ; len(rest) > 16; rest = rest[8:] {
	$a := _fold(_load64(rest, 0))
	$h = _mix($h^$a, $first)
}
// Two words hold all the bytes that are left, some of them twice.
var $a, $b uint64
$n := len(rest)
$m := $n >> 1 & 12
if $n >= 4 {
	$a = _fold(_load32(rest, 0) | _load32(rest, $n-4)<<32)
	$b = _fold(_load32(rest, $m) | _load32(rest, $n-4-$m)<<32)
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
	x := _fold(_load32(stored, 0) | _load32(stored, $n-4)<<32)
	y := _fold(_load32(stored, $m) | _load32(stored, $n-4-$m)<<32)
	if x^$a|(y^$b) != 0 {
		return -1
	}
case $n > 0 && _fold(uint64(stored[0])|uint64(stored[$n>>1])<<8|uint64(stored[$n-1])<<16) != $a:
	return -1
}`

// compareTexts returns -1 unless each string is the stored one.
func compareTexts(c keyCode) code {
	var steps []code
	for input, in := range c.Inputs {
		if in.Type.Kind != table.String {
			continue
		}
		parts := holes{"stored": c.stored(input)}
		stored := scopeOf(c.codeWriter, input).Local("stored")
		parts["longTextsDiffer"] = longTextsDiffer(c, stored, c.keys[input])
		steps = append(steps, fillForText(c, input, compareText, parts))
	}
	return gocode.Lines(steps...)
}

// longTextsDiffer compares two strings of one length.
func longTextsDiffer(c keyCode, stored, key code) code {
	parts := holes{"stored": stored, "key": key}
	if c.IgnoreCase {
		return c.Fill(`!_same($stored, $key)`, parts)
	}
	return c.Fill(`$key != $stored`, parts)
}
