package table

import "testing"

// A sequence that has to grow is in memory twice, which the largest tables have no room for.
func TestSelectReservesJustWhatItNeeds(t *testing.T) {
	b := NewBuilder(&Type{Kind: Struct, Fields: []Field{
		{Name: "Text", Type: &Type{Kind: String}},
		{Name: "List", Type: &Type{Kind: Slice, Elem: &Type{Kind: Uint16}}},
	}})
	text, list := b.Fields[0], b.Fields[1]
	for _, word := range []string{"a", "longer"} {
		text.AppendText([]byte(word))
		list.AppendSlice(len(word), false)
		for _, letter := range word {
			list.Elem.Words.Append(uint64(letter))
		}
	}
	column := b.Values()

	indexes := []int32{1, 0, 1, 1, 1}
	selected := column.Select(indexes)
	for i, index := range indexes {
		if !selected.At(i).Equal(column.At(int(index))) {
			t.Errorf("value %d is not the column's value %d", i, index)
		}
	}
	selected.Walk("answer", func(values *Values, path string) {
		if values.Type.Kind == Struct {
			return
		}
		for _, data := range [][]byte{values.Text, values.Words.(*Ints).Data, values.Nil.(*Ints).Data, values.Len.(*Ints).Data} {
			if cap(data) != len(data) {
				t.Errorf("%s has room for %d bytes, and holds %d", path, cap(data), len(data))
			}
		}
	})
}
