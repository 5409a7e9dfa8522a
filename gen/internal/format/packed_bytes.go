package format

import "example.com/answertable/gen/internal/format/gocode"

// This file has the code for arrays of bytes that are each stored in one piece.

// pieceStart tells where array i is in the blob of its bytes.
func (p *packed) pieceStart(w *loadWriter, c *column, i operand) operand {
	bytes := c.elem.words
	first := w.assign(i.with("*", c.typ.Len).code)
	// The packer allows no other kind of encoding for a column in one piece.
	return p.encodings[bytes].(wholeEncoding).position(w, bytes.level, first)
}

const pointerFunc = `
// _ref points at the answer for entry i.
func $name(i int) *$T {
	$steps
	return (*$T)($bytes)
}`

func (p *packed) ref(w codeWriter, entry operand) code {
	w.Uses(gocode.ArrayPointers)
	function := w.helperFunc("ref", func(w codeWriter, name code) code {
		load := &loadWriter{codeWriter: w}
		start := p.pieceStart(load, p.answers, variable(w.Local("i")))
		end := start.with("+", w.Answer.Len)
		return w.Fill(pointerFunc, holes{
			"name":  name,
			"T":     w.Type(w.Answer),
			"steps": load.statements(),
			"bytes": p.bytesAt(w, p.answers.elem.words.role(), start.code, end.code, end.code),
		})
	})
	return gocode.Call(function, entry.code)
}

const bytesFunc = `
func $name(i int) (v $T) {
	$copy
	return v
}`

func (p *packed) bytesFunc(w codeWriter, c *column, name code) code {
	copyBytes := p.copyBytes(w, c, variable(w.Local("i")), w.Local("v"))
	return w.Fill(bytesFunc, holes{"name": name, "T": w.Type(c.typ), "copy": copyBytes})
}

// A constant length lets the compiler copy without a call.
const (
	copyPiece = `copy($array[:], $rest[:$length])`
	// appendPiece does the same where the user has redeclared copy.
	appendPiece = `_ = append($array[:0], $rest[:$length]...)`
)

// copyBytes copies array i of a column into a variable.
func (p *packed) copyBytes(w codeWriter, c *column, i operand, array code) code {
	load := &loadWriter{codeWriter: w}
	start := p.pieceStart(load, c, i)
	template := copyPiece
	if w.Hides("copy") {
		template = appendPiece
	}
	load.add(template, holes{
		"array":  array,
		"rest":   p.bytesAt(w, c.elem.words.role(), start.code, nil),
		"length": gocode.Int(c.typ.Len),
	})
	return load.statements()
}
