package emit

import (
	"fmt"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/table/naming"
)

const (
	bytesPerLine = 32
	// One long chain of + takes gofmt quadratic time, so lines nest in groups.
	groupSize = 64
	// A constant is copied into every importer that inlines the accessor, but
	// lets the compiler drop bounds checks. Both forms are read-only data.
	maxConstBytes = 1 << 20
)

// appendData adds the packed strings to formatted source. They are laid out here
// as gofmt would, because sending them through jennifer's formatter would take
// most of the time and memory of a large table.
func (r *packedReader) appendData(source []byte) []byte {
	source = slices.Grow(source, r.root.Bytes()*9/2+256*len(r.parts))
	for i, part := range r.parts {
		source = appendString(source, naming.Data(r.Name, i), part.Path, part.Data)
		if part.Index != nil {
			source = appendString(source, naming.Index(r.Name, i), "the block numbers of "+part.Path, part.Index.Data)
		}
	}
	return source
}

func appendString(source []byte, name, meaning string, data []byte) []byte {
	keyword := "const"
	if len(data) > maxConstBytes {
		keyword = "var"
	}
	source = fmt.Appendf(source, "\n// %s holds %s.\n%s %[1]s = \"\"", name, meaning, keyword)
	span := bytesPerLine
	for span*groupSize < len(data) {
		span *= groupSize
	}
	return append(appendOperands(source, data, span, 1), '\n')
}

// appendOperands continues a chain with one operand for each span bytes.
func appendOperands(source, data []byte, span, depth int) []byte {
	const hex = "0123456789abcdef"
	joint := " +\n" + strings.Repeat("\t", depth)
	for chunk := range slices.Chunk(data, span) {
		source = append(source, joint...)
		if span > bytesPerLine {
			source = append(source, `(""`...)
			source = append(appendOperands(source, chunk, span/groupSize, depth+1), ')')
			continue
		}
		source = append(source, '"')
		for _, b := range chunk {
			source = append(source, '\\', 'x', hex[b>>4], hex[b&15])
		}
		source = append(source, '"')
	}
	return source
}
