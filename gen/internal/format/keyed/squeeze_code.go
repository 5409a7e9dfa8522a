package keyed

import (
	"maps"
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/table"
)

// distance is how far a leaf of the key is from its least value, as a uint64. keys hold the inputs.
func (l *squeezedLeaf) distance(w codeWriter, keys []code) gocode.Operand {
	leaf := code(jen.Add(keys[l.input]).Op(l.Path()))
	if l.Kind == table.Bool {
		leaf = w.Bit(l.Type, leaf)
	} else if l.Kind == table.Uint64 && l.Type.Name == nil && l.Min == 0 {
		return gocode.Primary(leaf)
	}
	return plus(gocode.Primary(gocode.Call(jen.Uint64(), leaf)), -l.Min)
}

// plus adds a word to a uint64, by a subtraction if that reads better.
func plus(value gocode.Operand, word uint64) gocode.Operand {
	switch {
	case word == 0:
		return value
	case int64(word) < 0:
		return gocode.Arithmetic(gocode.Join("-", value.Code, gocode.Word(table.Uint64, -word)))
	}
	return gocode.Arithmetic(gocode.Join("+", value.Code, gocode.Word(table.Uint64, word)))
}

// wordVariables has one for each word of a key.
func (s *squeeze) wordVariables(w codeWriter) (words []code) {
	for n := range s.words {
		words = append(words, w.Local("word"+strconv.Itoa(n)))
	}
	return words
}

// A piece is a part of a word in the making: a leaf, or eight leaves that are bytes.
type piece struct {
	word, shift int
	value       gocode.Operand
	// wide is what must not exceed mask, or nil. A leaf that did would spill into its neighbour's bits, and so
	// pass for another key.
	wide code
	mask uint64
}

func (l *squeezedLeaf) piece(w codeWriter, keys []code) piece {
	p := piece{word: l.word, shift: l.shift, mask: l.mask()}
	if l.Bits() > 0 {
		p.value = l.distance(w, keys)
	}
	if l.Bits() < l.Kind.Bits() || l.Min != 0 && l.Bits() < 64 {
		p.wide = l.distance(w, keys).Term()
	}
	return p
}

// declareWords squeezes a key into those variables, whether it fits or not.
func (s *squeeze) declareWords(w codeWriter, keys []code) code {
	var pieces []piece
	for _, l := range s.leaves {
		pieces = append(pieces, l.piece(w, keys))
	}
	return s.joinPieces(w, pieces)
}

// declareWordsOrMiss is declareWords for a key that has to fit. It reads the cells of most boards eight at a time.
func (s *squeeze) declareWordsOrMiss(w codeWriter, keys []code, miss code) code {
	var loads, tooWide []code
	var pieces []piece
	for rest := s.leaves; len(rest) > 0; {
		if !startsWithBytes(rest) {
			pieces = append(pieces, rest[0].piece(w, keys))
			rest = rest[1:]
			continue
		}
		cells, last := w.Local("cells"+strconv.Itoa(len(loads))), rest[7]
		var bytes []code
		for n, l := range rest[:8] {
			bytes = append(bytes, shifted(l.distance(w, keys), 56-8*n))
		}
		loads = append(loads, gocode.Join(":=", cells, union(bytes)))
		unused := hex64(^(last.mask() * 0x0101010101010101))
		tooWide = append(tooWide, w.Fill(`$cells&$unused != 0`, holes{"cells": cells, "unused": unused}))
		gathered := w.Fill(`_gather($cells, $bits)`, holes{"cells": cells, "bits": gocode.Int(last.Bits())})
		pieces = append(pieces, piece{word: last.word, shift: last.shift, value: gocode.Primary(gathered)})
		rest = rest[8:]
	}
	test := w.MissIf(append(tooWide, piecesAreTooWide(pieces)...), miss)
	return gocode.Lines(append(loads, test, s.joinPieces(w, pieces))...)
}

// startsWithBytes reports whether the first eight leaves are bytes of one input, which take the same few bits of
// one word.
func startsWithBytes(leaves []squeezedLeaf) bool {
	isOther := func(l squeezedLeaf) bool {
		first := leaves[0]
		return l.Kind != table.Uint8 || l.Min != 0 || l.Bits() != first.Bits() || l.input != first.input ||
			l.word != first.word
	}
	return len(leaves) >= 8 && leaves[0].Bits() > 0 && leaves[0].Bits() < 8 && !slices.ContainsFunc(leaves[:8], isOther)
}

func shifted(value gocode.Operand, shift int) code {
	if shift == 0 {
		return value.Term()
	}
	return value.With("<<", shift).Code
}

// joinPieces declares each word.
func (s *squeeze) joinPieces(w codeWriter, pieces []piece) code {
	var lines []code
	for n, word := range s.wordVariables(w) {
		var terms []code
		for _, p := range pieces {
			if p.word == n && p.value.Code != nil {
				terms = append(terms, shifted(p.value, p.shift))
			}
		}
		if terms == nil {
			terms = []code{gocode.Call(jen.Uint64(), gocode.Int(0))}
		}
		lines = append(lines, gocode.Join(":=", word, union(terms)))
	}
	return gocode.Lines(lines...)
}

// union joins terms with |, a few on each line.
func union(terms []code) code {
	const perLine = 4
	joined := jen.Add(terms[0])
	for i, term := range terms[1:] {
		joined.Op("|")
		if (i+1)%perLine == 0 {
			joined.Line()
		}
		joined.Add(term)
	}
	return joined
}

// piecesAreTooWide lists the conditions under which some do not fit. Those of one width are tested together.
func piecesAreTooWide(pieces []piece) []code {
	byMask := map[uint64][]code{}
	for _, p := range pieces {
		if p.wide != nil {
			byMask[p.mask] = append(byMask[p.mask], p.wide)
		}
	}
	var conditions []code
	for _, mask := range slices.Sorted(maps.Keys(byMask)) {
		conditions = append(conditions, gocode.Join(">", union(byMask[mask]), gocode.Word(table.Uint64, mask)))
	}
	return conditions
}

const inputFunc = `
func $name($params) ($key $T) {
	$setLeaves
	return $key
}`

// declareInput declares a function that returns one input of a key. distance is that of leaf n from its
// least value, as a uint64, by the function's parameters.
func (s *squeeze) declareInput(w codeWriter, input int, params func(codeWriter) code,
	distance func(w codeWriter, n int) gocode.Operand,
) code {
	suffix := "input" + strconv.Itoa(input)
	return w.HelperFunc(suffix, func(w codeWriter, name code) code {
		key := w.Local("key")
		var sets []code
		for n, l := range s.leaves {
			if l.input != input {
				continue
			}
			value := gocode.Word(l.Kind, l.Min)
			if l.Bits() > 0 {
				value = w.FromInteger(l.Type, table.Uint64, plus(distance(w, n), l.Min).Code)
			}
			sets = append(sets, gocode.Join("=", jen.Add(key).Op(l.Path()), value))
		}
		doc := "returns the input " + w.Inputs[input].Name + " of a key that is stored"
		return w.Documented(suffix, doc, w.Fill(inputFunc, holes{
			"name":      name,
			"params":    params(w),
			"key":       key,
			"T":         w.Type(w.Inputs[input].Type),
			"setLeaves": gocode.Lines(sets...),
		}))
	})
}

// inputFrom is one input of the key that has some words.
func (s *squeeze) inputFrom(w codeWriter, input int, words []code) code {
	params := func(w codeWriter) code { return jen.List(s.wordVariables(w)...).Uint64() }
	distance := func(w codeWriter, n int) gocode.Operand {
		l := s.leaves[n]
		return bitsOf(s.wordVariables(w)[l.word], l.shift, l.Bits())
	}
	return gocode.Call(s.declareInput(w, input, params, distance), words...)
}

// input reads one input of a slot's key from its words.
func (s *squeeze) input(w codeWriter, input int, slot gocode.Operand) code {
	words := make([]code, s.words)
	for n := range words {
		words[n] = w.StoredKey(n, slot)
	}
	return s.inputFrom(w, input, words)
}

func (*squeeze) sortable(w codeWriter, n int, slot gocode.Operand) code { return w.StoredKey(n, slot) }

// bitsOf cuts count bits out of a uint64, above the lowest shift.
func bitsOf(word code, shift, count int) gocode.Operand {
	if shift > 0 {
		word = gocode.Join(">>", word, gocode.Int(shift))
	}
	if count < 64 {
		word = gocode.Join("&", word, gocode.Word(table.Uint64, 1<<count-1))
	}
	return gocode.Primary(word)
}
