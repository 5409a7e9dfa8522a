package format

import (
	"fmt"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/table/naming"
)

// literals is the store that makes each blob a string in the source.
type literals []blob

const (
	bytesPerLine      = 32
	denseBytesPerLine = 4096
	// One long chain of + takes gofmt quadratic time, so lines nest in groups.
	groupSize = 64
	// A constant is copied into every importer that inlines the accessor, but
	// lets the compiler drop bounds checks. Both forms are read-only data. A hash
	// lookup gains a third from that, so the other styles are always constants.
	maxConstBytes = 1 << 20
)

func (literals) check(codeWriter) code { return nil }

func (literals) byteAt(w codeWriter, role string, offset code) code {
	return w.Fill(`$blob[$offset]`, holes{"blob": w.Helper(role), "offset": offset})
}

func (literals) bytesAt(w codeWriter, role string, bounds ...code) code {
	return sliceOf(w.Helper(role), bounds)
}

func (blobs literals) describe(h *headerWriter) {
	if slices.ContainsFunc(blobs, func(b blob) bool { return b.pointedAt }) {
		h.needsFormat(2)
	}
}

func (blobs literals) files(w codeWriter) ([]File, error) {
	source, err := w.source()
	if err != nil {
		return nil, err
	}
	source.Content = blobs.appendTo(source.Content, w.Name)
	return []File{source}, nil
}

// appendTo lays the strings out as gofmt would. Sending them through jennifer's
// formatter would take most of the time and memory of a large table.
func (blobs literals) appendTo(source []byte, table string) []byte {
	// A byte takes an escape of four, and a share of its line's quotes and indentation.
	const sourcePerTwoBytes, sourcePerBlob = 9, 256
	source = slices.Grow(source, totalBytes(blobs)*sourcePerTwoBytes/2+len(blobs)*sourcePerBlob)
	for _, b := range blobs {
		name := naming.Helper(table, b.role)
		source = fmt.Appendf(source, "\n// %s holds %s.\n", name, b.meaning)
		source = b.appendDeclaration(source, name)
		source = append(source, '\n')
	}
	return source
}

func (b blob) appendDeclaration(source []byte, name string) []byte {
	switch {
	case b.pointedAt: // the compiler does the conversion
		source = fmt.Appendf(source, "var %s = []byte(", name)
		source = b.style.appendString(source, b.data)
		return append(source, ')')
	case b.style == aligned && len(b.data) > maxConstBytes:
		source = fmt.Appendf(source, "var %s = ", name)
	default:
		source = fmt.Appendf(source, "const %s = ", name)
	}
	return b.style.appendString(source, b.data)
}

// appendString appends a constant expression for data.
func (s style) appendString(source, data []byte) []byte {
	if s == oneLine {
		return s.appendLiteral(source, data)
	}
	span := s.perLine()
	for span*groupSize < len(data) {
		span *= groupSize
	}
	return s.appendChain(source, data, span, 1)
}

// appendChain appends "" + a + b and so on, with a line or a group for each span bytes.
func (s style) appendChain(source, data []byte, span, depth int) []byte {
	joint := " +\n" + strings.Repeat("\t", depth)
	source = append(source, `""`...)
	for chunk := range slices.Chunk(data, span) {
		source = append(source, joint...)
		if span == s.perLine() {
			source = s.appendLiteral(source, chunk)
			continue
		}
		source = append(source, '(')
		source = s.appendChain(source, chunk, span/groupSize, depth+1)
		source = append(source, ')')
	}
	return source
}

func (s style) perLine() int {
	if s == dense {
		return denseBytesPerLine
	}
	return bytesPerLine
}

func (s style) appendLiteral(source, data []byte) []byte {
	const digits = "0123456789abcdef"
	source = append(source, '"')
	for _, b := range data {
		if s == dense && ' ' <= b && b <= '~' && b != '"' && b != '\\' {
			source = append(source, b)
		} else {
			source = append(source, '\\', 'x', digits[b>>4], digits[b&15])
		}
	}
	return append(source, '"')
}
