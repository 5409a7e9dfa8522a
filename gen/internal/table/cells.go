package table

// cells are some neighbouring values of a list, such as all those of a board. They can be
// handled in a loop, which is many times quicker than going down to each.
type cells struct {
	values       *Values
	first, count int
}

// innermost returns the elements of an array, through any arrays in it.
func (v Value) innermost() cells {
	c := cells{values: v.values, first: v.index, count: 1}
	for c.values.Type.Kind == Array {
		length := c.values.Type.Len
		c = cells{values: c.values.Elem, first: c.first * length, count: c.count * length}
	}
	return c
}

func (c cells) at(i int) Value { return c.values.At(c.first + i) }

// compare orders two lists of one length.
func (c cells) compare(other cells) int {
	for i := c.sameStart(other); i < c.count; i++ {
		if order := c.at(i).Compare(other.at(i)); order != 0 {
			return order
		}
	}
	return 0
}

// sameStart counts the first values of two lists that their bytes show to be the same.
func (c cells) sameStart(other cells) int {
	mine, theirs := c.bytes(), other.bytes()
	if mine == nil || theirs == nil || c.values.Type.Kind != other.values.Type.Kind {
		return 0
	}
	same := 0
	for same < len(mine) && mine[same] == theirs[same] {
		same++
	}
	return same / c.values.Type.Kind.bytes()
}

// bytes returns their words, if they are stored as a [Builder] stores them. It is nil otherwise.
func (c cells) bytes() []byte {
	kind := c.values.Type.Kind
	words, ok := c.values.Words.(*Ints)
	if !ok || !kind.IsWord() || words.Base != 0 || words.Width != 8*kind.bytes() {
		return nil
	}
	return words.Data[c.first*kind.bytes():][:c.count*kind.bytes()]
}
