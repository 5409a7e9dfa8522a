package format

import (
	"example.com/answertable/gen/internal/format/blob"
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/phf"
	"example.com/answertable/gen/internal/table"
)

// integerHash is for keys of integers and bools. It mixes in one input after another.
type integerHash struct{ keys *table.Keys }

func (x integerHash) of(entry int, f *phf.Function) uint64 {
	h := f.Seed
	for _, input := range x.keys.Inputs {
		h = phf.AddWord(h, input.At(entry).Word(), mixesTwice(f, len(x.keys.Inputs)))
	}
	return h
}

// mixesTwice tells whether each of so many words needs a second multiplication.
func mixesTwice(f *phf.Function, words int) bool { return f.Twice || words > 1 }

func (integerHash) isQuick() bool { return true }

func (integerHash) blobs(entries) []blob.Blob { return nil }

// locateByIntegers is short enough to stand in the accessor, and inline.
const locateByIntegers = `
// A perfect hash leads to the only entry that can have this key.
$hash
$findSlot
$compare`

func (integerHash) locate(c keyCode, miss code) location {
	var steps []code
	for input := range c.Inputs {
		steps = append(steps, hashInteger(c, input))
	}
	statements := c.Fill(locateByIntegers, holes{
		"hash":     gocode.Lines(steps...),
		"findSlot": c.findSlot(),
		"compare":  missIf(c.codeWriter, c.wordsDiffer(), miss),
	})
	return location{statements: statements, entry: gocode.Variable(c.slot)}
}

// These repeat [phf.AddWord].
const (
	hashFirstWord = `$h := ($seed ^ uint64($key)) * $first`
	hashNextWord  = `$h = ($h ^ uint64($key)) * $first`
	mixAgain      = `$h = ($h ^ $h>>32) * $second`
)

// hashInteger mixes an integer or a bool into c.h, which the first input declares.
func hashInteger(c keyCode, input int) code {
	parts := c.hashHoles(input)
	if t := c.Inputs[input].Type; t.Kind == table.Bool {
		parts["key"] = c.bit(t, c.keys[input])
	}
	template := hashNextWord
	if input == 0 {
		template = hashFirstWord
	}
	if mixesTwice(c.set.function, len(c.Inputs)) {
		template += "\n" + mixAgain
	}
	return c.Fill(template, parts)
}
