// Package layout chooses between rows and packed, and takes a table to and from
// its narrowest columns. It prints nothing.
package layout

import (
	"errors"
	"fmt"
	"math"

	"example.com/answertable/gen/internal/table"
)

// Beyond these, rows are too many to read and compile slowly.
const (
	maxAutoEntries = 4096
	maxAutoValues  = 65536
)

// ErrTooLargePacked refuses a table over table.MaxPackedBytes.
var ErrTooLargePacked = errors.New("the answers are over the limit of 32 MiB after packing; narrow the ranges or shrink the answers")

// Apply settles the layout of a freshly solved table, and packs it in place if
// that is the choice.
func Apply(t *table.Table, asked table.Layout) error {
	entries := t.Inputs.Entries()
	size := t.Answers.Size(entries)
	if err := asked.CheckSize(size); err != nil {
		return err
	}
	t.Layout = table.Packed
	if asked == table.Rows || asked == table.Auto && entries <= maxAutoEntries && size.Values <= maxAutoValues {
		err := checkRows(t, size)
		if err == nil || asked == table.Rows {
			t.Layout = table.Rows
			return err
		}
	}
	return pack(t.Answers)
}

// checkRows tells why a table cannot be written as literals.
func checkRows(t *table.Table, size table.Size) error {
	if size.Bytes > table.MaxPackedBytes {
		return errors.New(`the answers are over the limit of 32 MiB as rows; narrow the ranges, or try layout = "packed", which stores a repeated string once`)
	}
	for entry := range t.Inputs.Entries() {
		if path, value := findUnspellable(t.At(entry)); value != "" {
			return fmt.Errorf(`%s%s is %s, which has no constant Go literal; set layout = "packed" or "auto"`, t.Call(entry), path, value)
		}
	}
	return nil
}

// findUnspellable returns the first NaN, infinity or negative zero in v.
func findUnspellable(v table.Value) (path, value string) {
	switch kind := v.Kind(); {
	case kind.IsFloat():
		if f := v.Float(); math.IsNaN(f) || math.IsInf(f, 0) || f == 0 && math.Signbit(f) {
			return "", v.FormatWord()
		}
	case kind.IsList():
		for i := range v.Len() {
			if path, value := findUnspellable(v.Elem(i)); value != "" {
				return fmt.Sprintf("[%d]%s", i, path), value
			}
		}
	case kind == table.Struct:
		for i, field := range v.Type().Fields {
			if path, value := findUnspellable(v.Field(i)); value != "" {
				return "." + field.Name + path, value
			}
		}
	}
	return "", ""
}
