package keyed

import (
	"maps"
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/table"
)

// distance is how far a leaf of the key is from its least value, as a uint64.
func (l squeezedLeaf) distance(c keyCode) gocode.Operand {
	leaf := code(jen.Add(c.keys[l.input]).Op(l.Path()))
	if l.Kind == table.Bool {
		leaf = c.Bit(l.Type, leaf)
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

// wordCode squeezes the leaves of word n.
func (s *squeeze) wordCode(c keyCode, n int) code {
	var terms []code
	for _, l := range s.leaves {
		switch {
		case l.word != n || l.bits() == 0:
		case l.shift == 0:
			terms = append(terms, l.distance(c).Term())
		default:
			terms = append(terms, l.distance(c).With("<<", l.shift).Code)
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
func (s *squeeze) leavesAreTooWide(c keyCode) []code {
	byMask := map[uint64][]code{}
	for _, l := range s.leaves {
		if l.bits() < l.Kind.Bits() || l.Min != 0 && l.bits() < 64 {
			byMask[l.mask()] = append(byMask[l.mask()], l.distance(c).Term())
		}
	}
	var conditions []code
	for _, mask := range slices.Sorted(maps.Keys(byMask)) {
		conditions = append(conditions, gocode.Join(">", union(byMask[mask]), gocode.Word(table.Uint64, mask)))
	}
	return conditions
}

const unsqueezeFunc = `
func $name(i int) ($key $T) {
	$loadWords
	$setLeaves
	return $key
}`

// input reads one input of a slot's key from its words.
func (s *squeeze) input(w codeWriter, input int, slot gocode.Operand) code {
	suffix := "input" + strconv.Itoa(input)
	function := w.HelperFunc(suffix, func(w codeWriter, name code) code {
		key := w.Local("key")
		var loads, sets []code
		loaded := -1
		for _, l := range s.leaves {
			if l.input != input {
				continue
			}
			value := gocode.Word(l.Kind, l.Min)
			if l.bits() > 0 {
				word := w.Local("word" + strconv.Itoa(l.word))
				if loaded < l.word {
					loaded = l.word
					stored := w.StoredKey(l.word, gocode.Variable(w.Local("i")))
					loads = append(loads, gocode.Join(":=", word, stored))
				}
				value = l.fromWord(w, word)
			}
			sets = append(sets, gocode.Join("=", jen.Add(key).Op(l.Path()), value))
		}
		doc := "returns the input " + w.Inputs[input].Name + " for slot i"
		return w.Documented(suffix, doc, w.Fill(unsqueezeFunc, holes{
			"name":      name,
			"key":       key,
			"T":         w.Type(w.Inputs[input].Type),
			"loadWords": gocode.Lines(loads...),
			"setLeaves": gocode.Lines(sets...),
		}))
	})
	return gocode.Call(function, slot.Code)
}

func (*squeeze) sortable(w codeWriter, n int, slot gocode.Operand) code { return w.StoredKey(n, slot) }

// fromWord cuts the leaf out of its word.
func (l squeezedLeaf) fromWord(w codeWriter, word code) code {
	if l.shift > 0 {
		word = gocode.Join(">>", word, gocode.Int(l.shift))
	}
	if l.bits() < 64 {
		word = gocode.Join("&", word, gocode.Word(table.Uint64, l.mask()))
	}
	return w.FromInteger(l.Type, table.Uint64, plus(gocode.Primary(word), l.Min).Code)
}
