package blob

import (
	"fmt"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/table/naming"
)

const (
	bytesPerLine      = 32
	textPerLine       = 96
	denseBytesPerLine = 4096
	// One long chain of + takes gofmt quadratic time, so lines nest in groups.
	groupSize = 64
	// A constant is copied into every importer that inlines the accessor, but
	// lets the compiler drop bounds checks. Both forms are read-only data. A hash
	// lookup gains a third from that, so dense data is always a constant.
	maxConstBytes = 1 << 20
)

// AppendDeclarations lays the blobs out as gofmt would. Sending them through jennifer's
// formatter would take most of the time and memory of a large table.
func AppendDeclarations(out []byte, blobs []Blob, table string) []byte {
	// A byte takes an escape of four, and a share of its line's quotes and indentation.
	const sourcePerTwoBytes, sourcePerBlob = 9, 256
	out = slices.Grow(out, TotalBytes(blobs)*sourcePerTwoBytes/2+len(blobs)*sourcePerBlob)
	for _, b := range blobs {
		name := naming.Helper(table, b.Suffix)
		out = append(out, "\n"+b.comment(name)+"\n"...)
		out = b.appendDeclaration(out, name)
		out = append(out, '\n')
	}
	return out
}

func (b Blob) comment(name string) string {
	return strings.Join(gocode.CommentLines(gocode.Prose(name+" holds "+b.Meaning+".")), "\n")
}

func (b Blob) appendDeclaration(out []byte, name string) []byte {
	switch {
	case b.Array != nil:
		out = fmt.Appendf(out, "var %s = ", name)
		return b.Array.appendArray(out, b.Data)
	case b.PointedAt: // the compiler does the conversion
		out = fmt.Appendf(out, "var %s = []byte(", name)
		out = b.appendString(out)
		return append(out, ')')
	case b.Style == Aligned && len(b.Data) > maxConstBytes:
		out = fmt.Appendf(out, "var %s = ", name)
	default:
		out = fmt.Appendf(out, "const %s = ", name)
	}
	return b.appendString(out)
}

// appendString appends a constant expression for the data.
func (b Blob) appendString(out []byte) []byte {
	lines := b.lines()
	span := 1
	for span*groupSize < len(lines) {
		span *= groupSize
	}
	return b.appendChain(out, lines, span, 1)
}

// lines cuts the data into what each line of the Go file holds.
func (b Blob) lines() [][]byte {
	perLine := bytesPerLine
	switch {
	case b.Style == Dense:
		perLine = denseBytesPerLine
	case b.IsText:
		perLine = textPerLine
	}
	var lines [][]byte
	for rest := b.Data; len(rest) > 0; {
		end := min(perLine, len(rest))
		if b.IsText {
			end = gocode.CutAt(rest, perLine)
		}
		lines = append(lines, rest[:end])
		rest = rest[end:]
	}
	return lines
}

// appendChain appends "" + a + b and so on, with a line or a group for each span lines.
func (b Blob) appendChain(out []byte, lines [][]byte, span, depth int) []byte {
	joint := " +\n" + strings.Repeat("\t", depth)
	out = append(out, `""`...)
	for group := range slices.Chunk(lines, span) {
		out = append(out, joint...)
		if span == 1 {
			out = b.appendLiteral(out, group[0])
			continue
		}
		out = append(out, '(')
		out = b.appendChain(out, group, span/groupSize, depth+1)
		out = append(out, ')')
	}
	return out
}

func (b Blob) appendLiteral(out, data []byte) []byte {
	if b.IsText {
		return gocode.AppendQuoted(out, data)
	}
	const digits = "0123456789abcdef"
	out = append(out, '"')
	for _, c := range data {
		if b.Style == Dense && ' ' <= c && c <= '~' && c != '"' && c != '\\' {
			out = append(out, c)
		} else {
			out = append(out, '\\', 'x', digits[c>>4], digits[c&15])
		}
	}
	return append(out, '"')
}
