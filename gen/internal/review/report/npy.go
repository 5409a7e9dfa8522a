package report

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/answertable/gen/internal/table"
)

// This file writes NumPy's format, which numpy.lib.format describes: a header in Python's syntax, and then the
// values, little-endian and with no padding.

// MaxNPYHeader is the length of the longest header that NumPy reads unless it is told otherwise.
const MaxNPYHeader = 10_000

// CheckNPY refuses a table whose entries are not all of one size.
func CheckNPY(t *table.Table) error {
	if t.HasStringInput() || !t.Answer.IsFixed() {
		return fmt.Errorf("table %s has strings or slices, which npy cannot hold; use --format json or csv", t.Name)
	}
	return nil
}

// ShowNPY prints some entries, or all for nil. All of a table over ranges is an array of their shape. Any others
// are a list of records, each with its inputs. It returns the length of the header.
func ShowNPY(w *bufio.Writer, t *table.Table, entries iter.Seq[int]) (headerBytes int) {
	if entries == nil && (t.Domain.Listed() == nil || t.IsEmptyList) {
		return writeArray(w, t)
	}
	return writeRecords(w, t.Records(), entries)
}

func writeRecords(w *bufio.Writer, t *table.Table, entries iter.Seq[int]) (headerBytes int) {
	record := &table.Type{Kind: table.Struct}
	answer := "answer"
	for _, in := range t.Inputs {
		record.Fields = append(record.Fields, table.Field{Name: in.Name, Type: in.Type})
	}
	for slices.ContainsFunc(t.Inputs, func(in table.Input) bool { return in.Name == answer }) {
		answer += "_"
	}
	record.Fields = append(record.Fields, table.Field{Name: answer, Type: t.Answer})
	headerBytes = writeNPYHeader(w, record, []int{countOf(t, entries)})
	if entries == nil {
		entries = t.Entries()
	}
	var key table.Key
	for entry := range entries {
		data := w.AvailableBuffer()
		for _, input := range t.Domain.Listed() {
			data = appendPlain(data, input.At(entry))
		}
		if t.Domain.Listed() == nil {
			key = t.Domain.Key(entry, key)
			for i, value := range key {
				data = appendWord(data, t.Inputs[i].Type.Kind, value.Word)
			}
		}
		if _, err := w.Write(appendPlain(data, t.At(entry))); err != nil {
			break
		}
	}
	return headerBytes
}

func writeArray(w *bufio.Writer, t *table.Table) (headerBytes int) {
	shape := make([]int, len(t.Inputs))
	if box, ok := t.Domain.(table.Box); ok {
		shape = box.Lengths()
	}
	count, elements := t.Domain.Len(), t.Answers
	for elements.Type.Kind == table.Array {
		shape = append(shape, elements.Type.Len)
		count *= elements.Type.Len
		elements = elements.Elem
	}
	headerBytes = writeNPYHeader(w, elements.Type, shape)
	if kind := elements.Type.Kind; kind.IsWord() { // the largest tables, many times quicker
		plain := table.Ints{Width: max(8, kind.Bits())}
		for words := range table.Batches(elements.Words, kind) {
			plain.Count, plain.Data = 0, plain.Data[:0]
			plain.AppendAll(words)
			_, _ = w.Write(plain.Data) // Flush tells
		}
		return headerBytes
	}
	for i := range count {
		_, _ = w.Write(appendPlain(w.AvailableBuffer(), elements.At(i)))
	}
	return headerBytes
}

func appendWord(data []byte, kind table.Kind, word uint64) []byte {
	return binary.LittleEndian.AppendUint64(data, word)[:len(data)+max(8, kind.Bits())/8]
}

func appendPlain(data []byte, v table.Value) []byte {
	if v.Kind().IsWord() {
		return appendWord(data, v.Kind(), v.Word())
	}
	for i := range v.Parts() {
		data = appendPlain(data, v.Part(i))
	}
	return data
}

func writeNPYHeader(w *bufio.Writer, element *table.Type, shape []int) (headerBytes int) {
	const alignment = 64
	text := fmt.Sprintf("{'descr': %s, 'fortran_order': False, 'shape': %s, }", descr(element), tuple(shape))
	// Version 2 has a wider length.
	opening, lengthBytes := "\x93NUMPY\x01\x00", 2
	if len(text) > math.MaxUint16-alignment {
		opening, lengthBytes = "\x93NUMPY\x02\x00", 4
	}
	used := len(opening) + lengthBytes + len(text) + len("\n")
	text += strings.Repeat(" ", -used&(alignment-1)) + "\n"
	length := binary.LittleEndian.AppendUint32(nil, uint32(len(text)))[:lengthBytes]
	_, _ = w.WriteString(opening + string(length) + text)
	return len(text)
}

// descr spells a type that is not an array.
func descr(t *table.Type) string {
	if t.Kind == table.Struct {
		fields := make([]string, len(t.Fields))
		for i, field := range t.Fields {
			fields[i] = fieldDescr(field)
		}
		return "[" + strings.Join(fields, ", ") + "]"
	}
	order, letter, size := '<', 'u', max(8, t.Kind.Bits())/8
	switch {
	case t.Kind == table.Bool:
		letter = 'b'
	case t.Kind.IsFloat():
		letter = 'f'
	case t.Kind.IsSigned():
		letter = 'i'
	}
	if size == 1 {
		order = '|'
	}
	return fmt.Sprintf("'%c%c%d'", order, letter, size)
}

func fieldDescr(field table.Field) string {
	var shape []int
	element := field.Type
	for ; element.Kind == table.Array; element = element.Elem {
		shape = append(shape, element.Len)
	}
	name := strings.Trim(strconv.QuoteToASCII(field.Name), `"`) // Python has the same escapes
	if shape == nil {
		return fmt.Sprintf("('%s', %s)", name, descr(element))
	}
	return fmt.Sprintf("('%s', %s, %s)", name, descr(element), tuple(shape))
}

func tuple(numbers []int) string {
	if len(numbers) == 1 {
		return fmt.Sprintf("(%d,)", numbers[0])
	}
	return "(" + strings.ReplaceAll(strings.Trim(fmt.Sprint(numbers), "[]"), " ", ", ") + ")"
}
