package gocode

import (
	"bytes"
	"go/format"
	"go/scanner"
	"go/token"
	"strings"
)

const (
	// MaxLine is the most bytes that a line has, a single string literal aside, since
	// editors and review tools choke on longer ones.
	MaxLine = 500
	// WrapAt is about where a longer line is cut.
	WrapAt = 100
)

// WrapWords cuts text at spaces, if it is too long for one line of a header.
func WrapWords(text string) []string {
	if len(text) <= MaxLine-len("// more: ") {
		return []string{text}
	}
	var lines []string
	for len(text) > WrapAt {
		distance := strings.IndexByte(text[WrapAt:], ' ')
		space := WrapAt + distance
		if distance < 0 || !isLoneSpace(text, space) {
			break
		}
		lines = append(lines, text[:space])
		text = text[space+1:]
	}
	return append(lines, text)
}

// Prose breaks our own sentences into lines that are easy to read.
func Prose(text string) string {
	const columns = 85
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(" "+word) <= columns {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return strings.Join(lines, "\n")
}

// isLoneSpace reports whether a cut there loses nothing, as a reader trims each line.
func isLoneSpace(text string, at int) bool {
	return text[at-1] != ' ' && at+1 < len(text) && text[at+1] != ' '
}

// WrapCode cuts the long lines of formatted source after commas and operators.
func WrapCode(out []byte) ([]byte, error) {
	var wrapped []byte
	for line := range bytes.Lines(out) {
		if len(line) <= MaxLine {
			wrapped = append(wrapped, line...)
		} else {
			wrapped = appendWrapped(wrapped, line)
		}
	}
	if len(wrapped) == len(out) {
		return out, nil
	}
	return format.Source(wrapped)
}

func appendWrapped(out, line []byte) []byte {
	file := token.NewFileSet().AddFile("", 1, len(line))
	var tokens scanner.Scanner
	tokens.Init(file, line, nil, 0)
	done := 0
	for {
		position, kind, _ := tokens.Scan()
		switch kind {
		case token.EOF:
			return append(out, line[done:]...)
		case token.COMMA, token.LOR, token.ADD, token.OR:
			end := file.Offset(position) + len(kind.String())
			if end-done > WrapAt && end < len(line)-1 {
				out = append(out, line[done:end]...)
				out = append(out, '\n')
				done = end
			}
		}
	}
}

// NumbersPerLine is fixed, so that the other lines stay as they are when one number changes.
const NumbersPerLine = 16
