package keyed

import (
	"strconv"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/table"
)

// wholeHash is for keys that are or hold arrays or structs. It hashes the words that a key is
// squeezed into. A packed table stores those in place of the key.
type wholeHash struct {
	*squeeze
	integerHash    // of the words
	wordsAreStored bool
}

func newWholeHash(t *table.Table) wholeHash {
	s := squeezeFor(t.Inputs, t.Domain)
	return wholeHash{squeeze: s, integerHash: integerHash{s.apply(t.Domain)}}
}

const findWholeFunc = `
func $name($params) int {
	$testLeaves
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
	var words, squeezes, steps []code
	for n := range x.words {
		word := c.Local("word" + strconv.Itoa(n))
		words = append(words, word)
		squeezes = append(squeezes, gocode.Join(":=", word, x.wordCode(c, n)))
		steps = append(steps, hashWord(c, word, n, x.words))
	}
	var tooWide, differs []code
	if x.wordsAreStored {
		tooWide = x.leavesAreTooWide(c)
		differs = c.storedDiffer(words)
	} else {
		differs = c.inputsDiffer()
	}
	miss := jen.Return(jen.Lit(-1))
	return c.Fill(findWholeFunc, holes{
		"name":       name,
		"params":     gocode.List(c.WithInputTypes(c.keys)...),
		"testLeaves": c.MissIf(tooWide, miss),
		"squeeze":    gocode.Lines(squeezes...),
		"hash":       gocode.Lines(steps...),
		"findEntry":  c.findEntry(),
		"compare":    c.MissIf(differs, miss),
		"entry":      c.entry,
	})
}
