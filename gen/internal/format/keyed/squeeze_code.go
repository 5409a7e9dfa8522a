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

// declareWords squeezes a key into those.
func (s *squeeze) declareWords(w codeWriter, keys []code) code {
	var lines []code
	for n, word := range s.wordVariables(w) {
		lines = append(lines, gocode.Join(":=", word, s.wordCode(w, keys, n)))
	}
	return gocode.Lines(lines...)
}

// wordCode squeezes the leaves of word n.
func (s *squeeze) wordCode(w codeWriter, keys []code, n int) code {
	var terms []code
	for _, l := range s.leaves {
		switch {
		case l.word != n || l.Bits() == 0:
		case l.shift == 0:
			terms = append(terms, l.distance(w, keys).Term())
		default:
			terms = append(terms, l.distance(w, keys).With("<<", l.shift).Code)
		}
	}
	if terms == nil {
		return gocode.Call(jen.Uint64(), gocode.Int(0))
	}
	return union(terms)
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

// leavesAreTooWide lists the conditions under which a leaf would spill into its neighbour's bits,
// and so pass for another key. Leaves of one width are tested together.
func (s *squeeze) leavesAreTooWide(w codeWriter, keys []code) []code {
	byMask := map[uint64][]code{}
	for _, l := range s.leaves {
		if l.Bits() < l.Kind.Bits() || l.Min != 0 && l.Bits() < 64 {
			byMask[l.mask()] = append(byMask[l.mask()], l.distance(w, keys).Term())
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

// bitsOf cuts so many bits out of a uint64.
func bitsOf(word code, shift, count int) gocode.Operand {
	if shift > 0 {
		word = gocode.Join(">>", word, gocode.Int(shift))
	}
	if count < 64 {
		word = gocode.Join("&", word, gocode.Word(table.Uint64, 1<<count-1))
	}
	return gocode.Primary(word)
}
