package table

import (
	"bufio"
	"fmt"
	"io"
)

// WriteEntries writes the table's keys and answers to a hash, in a form that does not depend on how
// they are stored.
func (t *Table) WriteEntries(hash io.Writer) {
	w := entryWriter{bufio.NewWriterSize(hash, 64<<10)}
	t = t.Records()
	count := t.Domain.Len()
	fmt.Fprintln(w, count)
	for i, in := range t.Inputs {
		fmt.Fprintln(w, in.Name, in.Type)
		if keys := t.Domain.Listed(); keys != nil {
			w.values(keys[i], count)
		} else {
			fmt.Fprintln(w, t.Domain.Range(i))
		}
	}
	w.values(t.Answers, count)
	_ = w.Flush() // a hash has no errors
}

type entryWriter struct{ *bufio.Writer }

func (w entryWriter) values(values *Values, count int) {
	t := values.Type
	fmt.Fprintln(w, t.Underlying())
	switch t.Kind {
	case Struct:
		for _, field := range values.Fields {
			w.values(field, count)
		}
	case Array:
		w.values(values.Elem, count*t.Len)
	case Slice:
		w.column(values.Nil, Bool)
		w.column(values.Len, Uint32)
		elements := 0
		for i := range count {
			elements += values.At(i).Len()
		}
		w.values(values.Elem, elements)
	case String:
		w.column(values.Len, Uint32)
		for i := range count {
			_, _ = w.Write(values.At(i).Text())
		}
	default:
		w.column(values.Words, t.Kind)
	}
}

func (w entryWriter) column(c Column, kind Kind) { _, _ = w.Write(plain(c, kind).Data) }
