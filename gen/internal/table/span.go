package table

// A span is some neighbouring values of a list. A board's cells are one, so they can be
// handled in a loop, which is many times quicker than going down to each.
type span struct {
	values       *Values
	first, count int
}

// innermost returns the elements of an array, through any arrays in it.
func (v Value) innermost() span {
	s := span{values: v.values, first: v.index, count: 1}
	for s.values.Type.Kind == Array {
		length := s.values.Type.Len
		s = span{values: s.values.Elem, first: s.first * length, count: s.count * length}
	}
	return s
}

func (s span) at(i int) Value { return s.values.At(s.first + i) }

// compare orders two spans of one length.
func (s span) compare(other span) int {
	for i := s.sameStart(other); i < s.count; i++ {
		if order := s.at(i).Compare(other.at(i)); order != 0 {
			return order
		}
	}
	return 0
}

// sameStart counts the first values of two spans that their bytes show to be the same.
func (s span) sameStart(other span) int {
	mine, theirs := s.bytes(), other.bytes()
	if mine == nil || theirs == nil || s.values.Type.Kind != other.values.Type.Kind {
		return 0
	}
	same := 0
	for same < len(mine) && mine[same] == theirs[same] {
		same++
	}
	return same / s.values.Type.Kind.bytes()
}

// bytes returns the span's words, if they are stored as a [Builder] stores them. It is nil otherwise.
func (s span) bytes() []byte {
	kind := s.values.Type.Kind
	words, ok := s.values.Words.(*Ints)
	if !ok || !kind.IsWord() || words.Base != 0 || words.Width != 8*kind.bytes() {
		return nil
	}
	return words.Data[s.first*kind.bytes():][:s.count*kind.bytes()]
}
