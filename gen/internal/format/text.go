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

func quote(text string) string {
	return `"` + escape(text, func(r rune) bool { return r != '"' && r != '\\' && unicode.Is(legible, r) }) + `"`
}

// escape writes what keep rejects, and invalid UTF-8, as Go escapes.
func escape(text string, keep func(rune) bool) string {
	var escaped strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if r != utf8.RuneError && keep(r) {
			escaped.WriteString(text[:size])
		} else {
			quoted := strconv.QuoteToASCII(text[:size])
			escaped.WriteString(quoted[1 : len(quoted)-1])
		}
		text = text[size:]
	}
	return escaped.String()
}

// addDoc writes a comment a line at a time, so that no text can become code or
// a directive.
func (f *file) addDoc(text string) {
	f.Line()
	for line := range strings.SplitSeq(strings.ReplaceAll(text, "\r\n", "\n"), "\n") {
		line = escape(line, func(r rune) bool {
			return r == '\t' || r != '\uFEFF' && !unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
		})
		if constraint.IsPlusBuild("// " + line) { // gofmt would turn it into a real constraint
			line = strconv.Quote(line)
		}
		f.Comment(strings.TrimRight("// "+line, " \t"))
	}
}
