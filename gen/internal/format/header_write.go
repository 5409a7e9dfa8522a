package format

import (
	"strconv"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/table"
)

// Latest is the highest format that this release reads and writes.
const Latest = 3

// A headerWriter collects the "key: value" lines that open a file.
type headerWriter struct {
	lines  []string
	format int // the lowest that can describe them
}

// needsFormat tells that no earlier format can describe the file.
func (h *headerWriter) needsFormat(format int) { h.format = max(h.format, format) }

// add adds a line. A long value continues on lines with the key "more".
func (h *headerWriter) add(key, value string) {
	lines := gocode.WrapWords(key + ": " + value)
	h.lines = append(h.lines, "// "+lines[0])
	for _, line := range lines[1:] {
		h.needsFormat(2)
		h.lines = append(h.lines, "// more: "+line)
	}
}

// writeHeader returns one comment for each line.
func writeHeader(options Options, enums []enum, d domain, l layout) []string {
	h := &headerWriter{format: 1}
	schema := options.API.Schema
	if options.Header != "" {
		h.needsFormat(2)
	}
	h.add("config", strconv.QuoteToASCII(options.Config))
	h.add("table", schema.Name)
	h.addTypes(schema)
	describeEnums(h, enums)
	d.describe(h, schema)
	h.add("answer", schema.Result())
	if schema.ByPointer {
		h.needsFormat(3)
	}
	if schema.Status != table.NoStatus {
		h.add("status", string(schema.Status))
	}
	if schema.Hex {
		h.needsFormat(2)
		h.add("radix", "16")
	}
	h.add("layout", string(l.name()))
	l.describe(h)
	return append([]string{gocode.GeneratedLine, "//", "// format: " + strconv.Itoa(h.format)}, h.lines...)
}

// addTypes defines each named type, after the import of its package.
func (h *headerWriter) addTypes(schema table.Schema) {
	imported := map[string]bool{}
	for _, named := range schema.NamedTypes() {
		if path := named.Name.Path; path != "" && !imported[path] {
			imported[path] = true
			h.add("import", named.Name.Qualifier+" "+strconv.QuoteToASCII(path))
		}
		h.add("type", named.String()+" = "+named.Underlying())
	}
}
