package keyed

import (
	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/format/blob"
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/format/phf"
	"example.com/answertable/gen/internal/table"
)

// integerHash is for keys of integers and bools. It mixes in one input after another.
type integerHash struct{ inputs []*table.Values }

func (x integerHash) of(entry int, f *phf.Function) uint64 {
	h := f.Seed
	for _, input := range x.inputs {
		h = phf.AddWord(h, input.At(entry).Word(), mixesTwice(f, len(x.inputs)))
	}
	return h
}

// mixesTwice tells whether each word of a key needs a second multiplication. words counts them.
func mixesTwice(f *phf.Function, words int) bool { return f.Twice || words > 1 }

func (integerHash) budget() phf.Budget { return phf.Budget{NoPilots: true} }

func (integerHash) blobs([]int32) []blob.Blob { return nil }

// locateByIntegers is short enough to stand in the accessor, and inline.
const locateByIntegers = `
// A perfect hash leads to the only entry that can have this key.
$hash
$findEntry
$compare`

func (integerHash) locate(c keyCode, miss code) lookup.Location {
	var steps []code
	for input := range c.Inputs {
		steps = append(steps, hashInteger(c, input))
	}
	statements := c.Fill(locateByIntegers, holes{
		"hash":      gocode.Lines(steps...),
		"findEntry": c.findEntryInPlace(),
		"compare":   c.MissIf(c.inputsDiffer(), miss),
	})
	return lookup.Location{Statements: statements, Entry: gocode.Variable(c.entry)}
}

// These repeat [phf.AddWord].
const (
	hashFirstWord = `$h := ($seed ^ $word) * $first`
	hashNextWord  = `$h = ($h ^ $word) * $first`
	mixAgain      = `$h = ($h ^ $h>>32) * $second`
)

// hashInteger mixes an input that is an integer or a bool into c.h.
func hashInteger(c keyCode, input int) code {
	t, key := c.Inputs[input].Type, c.keys[input]
	if t.Kind == table.Bool {
		key = c.Bit(t, key)
	}
	if t.Kind != table.Uint64 || t.Name != nil {
		key = gocode.Call(jen.Uint64(), key)
	}
	return hashWord(c, key, input, len(c.Inputs))
}

// hashWord mixes uint64 number n of count into c.h, which the first declares.
func hashWord(c keyCode, word code, n, count int) code {
	parts := c.hashHoles()
	parts["word"] = word
	template := hashNextWord
	if n == 0 {
		template = hashFirstWord
	}
	if mixesTwice(c.function, count) {
		template += "\n" + mixAgain
	}
	return c.Fill(template, parts)
}
