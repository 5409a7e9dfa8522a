package header

import (
	"strconv"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// Latest is the highest format that this release reads and writes.
const Latest = 6

// A Writer collects the "key: value" lines that open a file.
type Writer struct {
	lines  []string
	format int // the highest that any of them needs
}

// NeedsFormat tells that no earlier format can describe the file.
func (h *Writer) NeedsFormat(format int) { h.format = max(h.format, format) }

// Add adds a line. A long value continues on lines with the key "more".
func (h *Writer) Add(key, value string) {
	lines := gocode.WrapWords(key + ": " + value)
	h.lines = append(h.lines, "// "+lines[0])
	for _, line := range lines[1:] {
		h.NeedsFormat(2)
		h.lines = append(h.lines, "// more: "+line)
	}
}

// AddTypes defines each named type, after the import of its package.
func (h *Writer) AddTypes(schema table.Schema) {
	imported := map[string]bool{}
	for _, named := range schema.NamedTypes() {
		if path := named.Name.Path; path != "" && !imported[path] {
			imported[path] = true
			h.Add("import", named.Name.Qualifier+" "+strconv.QuoteToASCII(path))
		}
		h.Add("type", named.String()+" = "+named.Underlying())
	}
}

// Comments returns the whole header, with one comment for each line.
func (h *Writer) Comments() []string {
	return append([]string{naming.GeneratedLine, "//", "// format: " + strconv.Itoa(h.Format())}, h.lines...)
}

// Format is the lowest format that can describe the file.
func (h *Writer) Format() int { return max(h.format, 1) }
