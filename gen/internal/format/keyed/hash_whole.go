package keyed

import (
	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/table"
)

// wholeHash is for keys of several leaves. It hashes the words that a key is
// squeezed into. A packed table stores those in place of the key.
type wholeHash struct {
	*squeeze
	integerHash    // of the words
	wordsAreStored bool
}

func newWholeHash(keys *squeezed) wholeHash {
	x := wholeHash{squeeze: keys.squeeze}
	for _, words := range keys.columns {
		x.inputs = append(x.inputs, &table.Values{Type: wordType, Words: words})
	}
	return x
}

const findWholeFunc = `
func $name($params) int {
	$squeeze
	$hash
	$findEntry
	$compare
	return $entry
}`

func (x wholeHash) locate(c keyCode, miss code) lookup.Location {
	return c.locateByFind(x.findFunc, miss)
}

func (x wholeHash) findFunc(c keyCode, name code) code {
	words := x.wordVariables(c.codeWriter)
	var steps []code
	for n, word := range words {
		steps = append(steps, hashWord(c, word, n, x.words))
	}
	miss := jen.Return(jen.Lit(-1))
	var squeeze code
	var differs []code
	if x.wordsAreStored {
		squeeze = x.declareWordsOrMiss(c.codeWriter, c.keys, miss)
		differs = c.storedDiffer(words)
	} else {
		squeeze = x.declareWords(c.codeWriter, c.keys)
		differs = c.inputsDiffer()
	}
	return c.Fill(findWholeFunc, holes{
		"name":      name,
		"params":    gocode.List(c.WithInputTypes(c.keys)...),
		"squeeze":   squeeze,
		"hash":      gocode.Lines(steps...),
		"findEntry": c.findEntry(),
		"compare":   c.MissIf(differs, miss),
		"entry":     c.entry,
	})
}
