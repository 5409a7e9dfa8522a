package table

import (
	"iter"
	"math/bits"
	"slices"
)

// Indexes is a list of them, in batches. Each batch is good until the next.
type Indexes = iter.Seq[[]int32]

// OneBatch has all of some indexes at once.
func OneBatch(indexes []int32) Indexes { return slices.Values([][]int32{indexes}) }

// IndexesIn has those of a column.
func IndexesIn(c Column) Indexes {
	return func(yield func([]int32) bool) {
		var batch []int32
		for words := range Batches(c, Uint32) {
			batch = batch[:0]
			for _, word := range words {
				batch = append(batch, int32(word))
			}
			if !yield(batch) {
				return
			}
		}
	}
}

// Select returns the values at some indexes, which may repeat.
func (values *Values) Select(indexes []int32) *Values {
	return values.Gather(len(indexes), OneBatch(indexes))
}

// Gather is Select for count indexes that need not all be in memory. It goes through them several times.
func (values *Values) Gather(count int, indexes Indexes) *Values {
	return values.gather(count, indexes, 1)
}

// gather takes run neighbouring values for each index, as the elements of arrays are.
func (values *Values) gather(count int, indexes Indexes, run int) *Values {
	t := values.Type
	gathered := &Values{Type: t}
	switch {
	case t.Kind.IsWord():
		gathered.Words = gatherWords(plain(values.Words, t.Kind), count, indexes, run)
	case t.Kind == Array:
		gathered.Elem = values.Elem.gather(count, indexes, run*t.Len)
	case t.Kind == Struct:
		for _, field := range values.Fields {
			gathered.Fields = append(gathered.Fields, field.gather(count, indexes, run))
		}
	default:
		b := NewBuilder(t)
		values.visit(indexes, run, b.measure)
		b.Reserve()
		values.visit(indexes, run, b.Append)
		return b.Values()
	}
	return gathered
}

func (values *Values) visit(indexes Indexes, run int, visit func(Value)) {
	for batch := range indexes {
		for _, index := range batch {
			for i := range run {
				visit(values.At(int(index)*run + i))
			}
		}
	}
}

func gatherWords(from *Ints, count int, indexes Indexes, run int) *Ints {
	size := run * from.Width / 8
	data := make([]byte, count*size)
	rest := data
	for batch := range indexes {
		switch size {
		case 1:
			for i, index := range batch {
				rest[i] = from.Data[index]
			}
		default:
			for i, index := range batch {
				copy(rest[i*size:][:size], from.Data[int(index)*size:])
			}
		}
		rest = rest[len(batch)*size:]
	}
	return &Ints{Count: count * run, Width: from.Width, Data: data}
}

// plain returns a column as a [Builder] has it, with no copy if it is so already.
func plain(c Column, kind Kind) *Ints {
	width := 8 * kind.bytes()
	if ints, ok := c.(*Ints); ok && ints.Width == width && ints.Base == 0 {
		return ints
	}
	ints := &Ints{Width: width, Data: make([]byte, 0, c.Len()*kind.bytes())}
	for words := range Batches(c, kind) {
		ints.AppendAll(words)
	}
	return ints
}

// Hash is the same for equal values of one type, on every machine.
func (v Value) Hash() uint64 {
	var hash uint64
	switch kind := v.Kind(); {
	case kind.IsWord():
		return Mix(0, v.Word())
	case kind == String:
		for _, b := range v.Text() {
			hash = Mix(hash, uint64(b))
		}
	default:
		for i := range v.Parts() {
			hash = Mix(hash, v.Part(i).Hash())
		}
	}
	return hash
}

// Mix adds a word to a hash.
func Mix(hash, word uint64) uint64 {
	high, low := bits.Mul64(hash^0x2545F4914F6CDD1D, 0x9E3779B97F4A7C15)
	high, low = bits.Mul64(high^low^word, 0xD6E8FEB86659FD93)
	return high ^ low
}

// Distinct numbers the first count values, so that equal ones have one number. It returns the index of
// the first with each number too. It gives up, with nil, if there are more than most.
func (values *Values) Distinct(count, most int) (numbers *Ints, firsts []int32) {
	numbers = &Ints{Width: 32}
	byHash := map[uint64]int32{}
	for i := range count {
		v := values.At(i)
		hash := v.Hash()
		number, isKnown := byHash[hash]
		for isKnown && !v.Equal(values.At(int(firsts[number]))) {
			hash++
			number, isKnown = byHash[hash]
		}
		if !isKnown && len(firsts) == most {
			return nil, nil
		}
		if !isKnown {
			number = int32(len(firsts))
			byHash[hash] = number
			firsts = append(firsts, int32(i))
		}
		numbers.Append(uint64(number))
	}
	return numbers, firsts
}

// as returns count values with another type that is built alike, and in plain columns.
func (values *Values) as(t *Type, count int) *Values {
	other := &Values{Type: t}
	switch {
	case t.Kind.IsWord():
		other.Words = plain(values.Words, t.Kind)
	case t.Kind == Array:
		other.Elem = values.Elem.as(t.Elem, count*t.Len)
	case t.Kind == Struct:
		for i, field := range values.Fields {
			other.Fields = append(other.Fields, field.as(t.Fields[i].Type, count))
		}
	default:
		b := NewBuilder(t)
		for i := range count {
			b.Append(values.At(i))
		}
		return b.Values()
	}
	return other
}
