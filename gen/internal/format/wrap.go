package format

import (
	"bytes"
	"go/format"
	"go/scanner"
	"go/token"
	"slices"
	"strings"
)

// No line is longer than maxLine bytes, a single string literal aside, since
// editors and review tools choke on those. One that would be is cut near wrapAt.
const maxLine, wrapAt = 500, 100

// wrapWords cuts text at spaces, if it is too long for one line.
func wrapWords(text string) (lines []string) {
	if len(text) <= maxLine-len("// more: ") {
		return []string{text}
	}
	for len(text) > wrapAt {
		space := strings.IndexByte(text[wrapAt:], ' ')
		if space < 0 {
			break
		}
		// A reader trims each line, so a cut goes only at a lone space.
		if space += wrapAt; text[space-1] == ' ' || strings.HasPrefix(text[space:], "  ") || space == len(text)-1 {
			break
		}
		lines, text = append(lines, text[:space]), text[space+1:]
	}
	return append(lines, text)
}

// wrapCode cuts long lines of formatted source after commas and operators.
func wrapCode(source []byte) ([]byte, error) {
	var wrapped []byte
	for line := range bytes.Lines(source) {
		if len(line) <= maxLine {
			wrapped = append(wrapped, line...)
			continue
		}
		var s scanner.Scanner
		s.Init(token.NewFileSet().AddFile("", 1, len(line)), line, nil, 0)
		cut := 0
		for position, kind, _ := s.Scan(); kind != token.EOF; position, kind, _ = s.Scan() {
			end := int(position) - 1 + len(kind.String())
			if slices.Contains([]token.Token{token.COMMA, token.LOR, token.ADD, token.OR}, kind) && end-cut > wrapAt && end < len(line)-1 {
				wrapped, cut = append(append(wrapped, line[cut:end]...), '\n'), end
			}
		}
		wrapped = append(wrapped, line[cut:]...)
	}
	if len(wrapped) == len(source) {
		return source, nil
	}
	return format.Source(wrapped)
}
