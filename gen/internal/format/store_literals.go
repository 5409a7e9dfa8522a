package format

import (
	"fmt"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/table/naming"
)

// literals is the store that puts each blob in the source, as a string or an array.
type literals []blob

const (
	bytesPerLine      = 32
	textPerLine       = 96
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
	for _, b := range blobs {
		if b.pointedAt {
			h.needsFormat(2)
		}
		if b.array != nil {
			h.needsFormat(3)
		}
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

// appendTo lays the blobs out as gofmt would. Sending them through jennifer's
// formatter would take most of the time and memory of a large table.
func (blobs literals) appendTo(source []byte, table string) []byte {
	// A byte takes an escape of four, and a share of its line's quotes and indentation.
	const sourcePerTwoBytes, sourcePerBlob = 9, 256
	source = slices.Grow(source, totalBytes(blobs)*sourcePerTwoBytes/2+len(blobs)*sourcePerBlob)
	for _, b := range blobs {
		name := naming.Helper(table, b.role)
		source = append(source, "\n"+b.comment(name)+"\n"...)
		source = b.appendDeclaration(source, name)
		source = append(source, '\n')
	}
	return source
}

func (b blob) comment(name string) string {
	return strings.Join(gocode.CommentLines(gocode.Prose(name+" holds "+b.meaning+".")), "\n")
}

func (b blob) appendDeclaration(source []byte, name string) []byte {
	switch {
	case b.array != nil:
		source = fmt.Appendf(source, "var %s = ", name)
		return b.array.appendArray(source, b.data)
	case b.pointedAt: // the compiler does the conversion
		source = fmt.Appendf(source, "var %s = []byte(", name)
		source = b.appendString(source)
		return append(source, ')')
	case b.style == aligned && len(b.data) > maxConstBytes:
		source = fmt.Appendf(source, "var %s = ", name)
	default:
		source = fmt.Appendf(source, "const %s = ", name)
	}
	return b.appendString(source)
}

// appendString appends a constant expression for the data.
func (b blob) appendString(source []byte) []byte {
	lines := b.lines()
	if b.style == oneLine && len(lines) == 1 {
		return b.appendLiteral(source, b.data)
	}
	span := 1
	for span*groupSize < len(lines) {
		span *= groupSize
	}
	return b.appendChain(source, lines, span, 1)
}

// lines cuts the data into what each line of the source holds.
func (b blob) lines() [][]byte {
	perLine := bytesPerLine
	switch {
	case b.style == oneLine:
		perLine = maxOneLine
	case b.style == dense:
		perLine = denseBytesPerLine
	case b.isText:
		perLine = textPerLine
	}
	var lines [][]byte
	for rest := b.data; len(rest) > 0; {
		end := min(perLine, len(rest))
		if b.isText {
			end = gocode.CutAt(rest, perLine)
		}
		lines = append(lines, rest[:end])
		rest = rest[end:]
	}
	return lines
}

// maxOneLine holds the slots of the most rows that auto allows, and keeps a line under 64 KiB.
const maxOneLine = 15 << 10

// appendChain appends "" + a + b and so on, with a line or a group for each span lines.
func (b blob) appendChain(source []byte, lines [][]byte, span, depth int) []byte {
	joint := " +\n" + strings.Repeat("\t", depth)
	source = append(source, `""`...)
	for group := range slices.Chunk(lines, span) {
		source = append(source, joint...)
		if span == 1 {
			source = b.appendLiteral(source, group[0])
			continue
		}
		source = append(source, '(')
		source = b.appendChain(source, group, span/groupSize, depth+1)
		source = append(source, ')')
	}
	return source
}

func (b blob) appendLiteral(source, data []byte) []byte {
	if b.isText {
		return gocode.AppendQuoted(source, data)
	}
	const digits = "0123456789abcdef"
	source = append(source, '"')
	for _, c := range data {
		if b.style == dense && ' ' <= c && c <= '~' && c != '"' && c != '\\' {
			source = append(source, c)
		} else {
			source = append(source, '\\', 'x', digits[c>>4], digits[c&15])
		}
	}
	return append(source, '"')
}
