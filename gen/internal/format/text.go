package format

import (
	"go/build/constraint"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// legible is what a string literal shows as itself. strconv.Quote would follow
// the toolchain's Unicode version, and the bytes must not depend on that.
var legible = &unicode.RangeTable{R16: []unicode.Range16{
	{Lo: 0x0020, Hi: 0x007E, Stride: 1}, // ASCII
	{Lo: 0x00C0, Hi: 0x024F, Stride: 1}, // Latin
	{Lo: 0x0391, Hi: 0x03A1, Stride: 1}, // Greek
	{Lo: 0x03A3, Hi: 0x03CE, Stride: 1},
	{Lo: 0x0400, Hi: 0x045F, Stride: 1}, // Cyrillic
	{Lo: 0x3041, Hi: 0x3096, Stride: 1}, // Hiragana
	{Lo: 0x30A1, Hi: 0x30FC, Stride: 1}, // Katakana
	{Lo: 0x4E00, Hi: 0x9FA5, Stride: 1}, // Han
	{Lo: 0xAC00, Hi: 0xD7A3, Stride: 1}, // Hangul
}}

func quote(text string) string { return string(appendQuoted(nil, []byte(text))) }

func appendQuoted(out, text []byte) []byte {
	return append(appendEscaped(append(out, '"'), text, func(r rune) bool { return r != '"' && r != '\\' && unicode.Is(legible, r) }), '"')
}

// appendEscaped writes what keep rejects, and invalid UTF-8, as Go escapes.
func appendEscaped(out, text []byte, keep func(rune) bool) []byte {
	var buffer [16]byte
	for len(text) > 0 {
		r, size := utf8.DecodeRune(text)
		if r != utf8.RuneError && keep(r) {
			out = append(out, text[:size]...)
		} else {
			quoted := strconv.AppendQuoteToASCII(buffer[:0], string(text[:size]))
			out = append(out, quoted[1:len(quoted)-1]...)
		}
		text = text[size:]
	}
	return out
}

func (f *file) addDoc(text string) {
	f.Line()
	for _, line := range commentLines(text) {
		f.Comment(line)
	}
}

// commentLines makes a comment of each line, so that no text can become code or a
// directive.
func commentLines(text string) (comments []string) {
	for whole := range strings.SplitSeq(strings.ReplaceAll(text, "\r\n", "\n"), "\n") {
		whole = string(appendEscaped(nil, []byte(whole), func(r rune) bool {
			return r == '\t' || r != '\uFEFF' && !unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
		}))
		for _, line := range wrapWords(whole) {
			// gofmt would turn the first into a real constraint, and a reader start at the second.
			if constraint.IsPlusBuild("// "+line) || strings.HasPrefix("// "+line, FirstLine) {
				line = strconv.Quote(line)
			}
			comments = append(comments, strings.TrimRight("// "+line, " \t"))
		}
	}
	return comments
}
