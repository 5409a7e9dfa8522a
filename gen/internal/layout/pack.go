package layout

import (
	"math/bits"

	"example.com/answertable/gen/internal/table"
)

func pack(root *table.Column) error {
	text := map[*table.Ints]bool{}
	root.Walk(func(c *table.Column, _ string) {
		if c.Type.Kind == table.String {
			shareStrings(c)
			text[&c.Text] = true // stays plain bytes, so that a lookup is a substring
		}
	})
	total := 0
	for _, part := range root.Parts() {
		if !text[part.Ints] {
			*part.Ints = shareBlocks(narrow(part))
		}
		if total += part.Bytes(); total > table.MaxPackedBytes {
			return ErrTooLargePacked
		}
	}
	return nil
}

// narrow stores a part at the least width that spans its values. It uses a base
// only where that saves width, since a base costs every lookup an addition.
func narrow(part table.Part) table.Ints {
	least, greatest := part.Extremes()
	narrowed := table.Ints{Width: widthFor(greatest - least), Base: least}
	if narrowed.Width == part.Width {
		return *part.Ints
	}
	if !part.Kind.Less(least, 0) && widthFor(greatest) == narrowed.Width {
		narrowed.Base = 0
	}
	narrowed.Data = make([]byte, 0, table.DataLen(part.Count, narrowed.Width))
	for i := range part.Count {
		narrowed.Append(part.Kind.Wrap(part.At(i)))
	}
	return narrowed
}

// widthFor rounds up to a power of two, so that no read straddles two loads.
func widthFor(greatest uint64) int {
	width := 1
	for width < bits.Len64(greatest) {
		width *= 2
	}
	return width
}

// maxSharedStrings bounds the memory spent on finding repeats.
const maxSharedStrings = 1 << 16

// shareStrings stores a repeated string once. It compacts the text in place.
func shareStrings(c *table.Column) {
	old, oldStart := c.Text.Data, c.Start
	c.Text = table.Ints{Width: 8, Data: old[:0]}
	c.Start = table.Ints{Width: oldStart.Width, Data: oldStart.Data[:0]}
	starts := map[string]uint64{"": 0}
	for i := range c.Len.Count {
		text := old[oldStart.At(i):][:c.Len.At(i)]
		start, seen := starts[string(text)]
		if !seen {
			start = uint64(c.Text.Count)
			if len(starts) < maxSharedStrings && c.Text.Count+len(text) <= table.MaxPackedBytes {
				starts[string(text)] = start
			}
			c.Text.AppendRaw(text)
		}
		c.Start.Append(start)
	}
}
