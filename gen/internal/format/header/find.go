package header

import (
	"bytes"
	"regexp"
	"strconv"

	"example.com/answertable/gen/internal/table/naming"
)

var (
	// skipped is what may stand before the header: by Go's own rule, space and other
	// comments; and a byte-order mark, a data file's NUL, or a conflict marker.
	skipped    = regexp.MustCompile(`^(?:[\s\x00\x{FEFF}]|(?://|<{7}|\|{7}|={7}|>{7}).*|/\*(?s:.*?)\*/)`)
	configLine = regexp.MustCompile(`(?m)^// config: (".*")\r?$`)
)

// PeekLen is how much of a file IsGenerated and Configs need.
const PeekLen = 128 << 10

// headerStart returns the offset of the header, or -1 in a file that is not ours.
func headerStart(content []byte) int {
	content = content[:min(len(content), PeekLen)]
	for offset := 0; offset < len(content); {
		rest := content[offset:]
		line, _, _ := bytes.Cut(rest, []byte("\n"))
		if string(bytes.TrimRight(line, "\r")) == naming.GeneratedLine {
			return offset
		}
		passed := skipped.Find(rest)
		if passed == nil {
			break
		}
		offset += len(passed)
	}
	return -1
}

// IsGenerated reports whether a file is ours, even in a merge conflict.
func IsGenerated(content []byte) bool { return headerStart(content) >= 0 }

// HasConflict reports whether a Go file holds a merge conflict. No line of a
// generated one can start like that.
func HasConflict(content []byte) bool {
	if IsData(content) {
		return false
	}
	return bytes.HasPrefix(content, []byte("<<<<<<<")) || bytes.Contains(content, []byte("\n<<<<<<<"))
}

// Configs returns the configs that a generated file names: one, unless it is
// damaged or in conflict.
func Configs(content []byte) []string {
	head := content[max(0, headerStart(content)):min(len(content), PeekLen)]
	end := "\npackage "
	if IsData(content) {
		end = "\n\n"
	}
	head, _, _ = bytes.Cut(head, []byte(end))
	var configs []string
	for _, match := range configLine.FindAllSubmatch(head, -1) {
		if config, err := strconv.Unquote(string(match[1])); err == nil {
			configs = append(configs, config)
		}
	}
	return configs
}

// DataMark opens a data file. Its NUL keeps git from taking the file for text.
const DataMark = "\x00\n"

// IsData reports whether content is that of a data file.
func IsData(content []byte) bool { return bytes.HasPrefix(content, []byte(DataMark)) }

// EmbedsData reports whether a Go file's header says that it has a data file.
func EmbedsData(out []byte) bool {
	header, _, _ := bytes.Cut(out, []byte("\npackage "))
	return bytes.Contains(header, []byte("\n// layout: embedded"))
}

// Of returns a file's header with plain line ends, or nil if it has none.
func Of(content []byte) []byte {
	start := headerStart(content)
	if start < 0 {
		return nil
	}
	var header []byte
	for line := range bytes.Lines(content[start:]) {
		line = bytes.TrimSpace(line)
		if len(line) == 0 {
			break
		}
		header = append(header, line...)
		header = append(header, '\n')
	}
	return header
}
