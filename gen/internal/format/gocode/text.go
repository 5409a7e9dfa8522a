package gocode

import (
	"go/build/constraint"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/table/naming"
)

// appendEscaped writes what keep rejects, and invalid UTF-8, as Go escapes.
func appendEscaped(out, text []byte, keep func(rune) bool) []byte {
	var buffer [len(`"\U0010FFFF"`)]byte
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

// String is a string constant.
func String(text string) Code { return Literal(string(AppendString(nil, []byte(text), 1))) }

// MaxLiteral is the most bytes of text in one literal. With every byte escaped, its line
// still fits the 64 KiB that tools which scan lines allow.
const MaxLiteral = 8 << 10

// AppendString appends a string constant. A long one continues on lines of that depth.
func AppendString(out, text []byte, depth int) []byte {
	for len(text) > MaxLiteral {
		end := CutAt(text, MaxLiteral)
		out = AppendQuoted(out, text[:end])
		out = append(out, " +\n"+strings.Repeat("\t", depth)...)
		text = text[end:]
	}
	return AppendQuoted(out, text)
}

// CutAt returns the length of a start of text that has most bytes, or a few less so as not
// to end inside a character.
func CutAt(text []byte, most int) int {
	for end := most; end > most-utf8.UTFMax && end < len(text); end-- {
		if utf8.RuneStart(text[end]) {
			return end
		}
	}
	return min(most, len(text))
}

// Rune is a rune literal.
func Rune(r rune) string {
	if isPrintable(r) && r != '\'' && r != '\\' {
		return "'" + string(r) + "'"
	}
	return strconv.QuoteRuneToASCII(r)
}

// AppendQuoted appends a string literal.
func AppendQuoted(out, text []byte) []byte {
	out = append(out, '"')
	out = appendEscaped(out, text, func(r rune) bool { return r != '"' && r != '\\' && isPrintable(r) })
	return append(out, '"')
}

// Documented puts a doc comment above a declaration, unless doc is empty.
func Documented(doc string, declaration Code) Code {
	if doc == "" {
		return declaration
	}
	var lines []Code
	for _, line := range CommentLines(doc) {
		lines = append(lines, jen.Comment(line))
	}
	return Lines(append(lines, declaration)...)
}

// CommentLines makes a comment of each line, so that no text can become code or a
// directive.
func CommentLines(text string) []string {
	var comments []string
	for whole := range strings.SplitSeq(strings.ReplaceAll(text, "\r\n", "\n"), "\n") {
		escaped := appendEscaped(nil, []byte(whole), isSafeInComment)
		for _, line := range WrapWords(string(escaped)) {
			// gofmt would turn the first into a real constraint, and a reader would start at the second.
			if constraint.IsPlusBuild("// "+line) || strings.HasPrefix("// "+line, naming.GeneratedLine) {
				line = strconv.Quote(line)
			}
			comments = append(comments, strings.TrimRight("// "+line, " \t"))
		}
	}
	return comments
}

// isSafeInComment rejects what the compiler refuses, and what could make a comment
// look like code.
func isSafeInComment(r rune) bool {
	const byteOrderMark = '\uFEFF'
	return r == '\t' || r != byteOrderMark && !unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}
