package format

import (
	"example.com/answertable/gen/internal/format/encoding"
	"example.com/answertable/gen/internal/format/gocode"
)

// This file has the code for arrays of bytes that are each stored in one piece.

// pieceStart tells where array i is in the blob of its bytes.
func (p *packed) pieceStart(w *encoding.Loader, t *tree, i gocode.Operand) gocode.Operand {
	bytes := t.elem.words
	first := w.Assign(i.With("*", t.typ.Len).Code)
	// The packer allows no other kind of encoding for an array in one piece.
	return p.encodings[bytes].(encoding.InPieces).Position(w, bytes.Place, first)
}

const pointerFunc = `
// _ref points at the answer for entry i.
func $name(i int) *$T {
	$steps
	return (*$T)($bytes)
}`

func (p *packed) ref(w codeWriter, entry gocode.Operand) code {
	w.Uses(gocode.ArrayPointers)
	function := w.HelperFunc("ref", func(w codeWriter, name code) code {
		load := w.Loader()
		start := p.pieceStart(load, p.answers, gocode.Variable(w.Local("i")))
		end := start.With("+", w.Answer.Len)
		return w.Fill(pointerFunc, holes{
			"name":  name,
			"T":     w.Type(w.Answer),
			"steps": load.Statements(),
			"bytes": p.BytesAt(w, p.answers.elem.words.Suffix(), start.Code, end.Code, end.Code),
		})
	})
	return gocode.Call(function, p.rowOf(w, entry).Code)
}

const bytesFunc = `
func $name(i int) (v $T) {
	$copy
	return v
}`

func (p *packed) bytesFunc(w codeWriter, t *tree, name code) code {
	copyBytes := p.copyBytes(w, t, gocode.Variable(w.Local("i")), w.Local("v"))
	return w.Fill(bytesFunc, holes{"name": name, "T": w.Type(t.typ), "copy": copyBytes})
}

// A constant length lets the compiler copy without a call.
const (
	copyPiece = `copy($array[:], $rest[:$length])`
	// appendPiece does the same where the user has redeclared copy.
	appendPiece = `_ = append($array[:0], $rest[:$length]...)`
)

// copyBytes copies array i of a tree into a variable.
func (p *packed) copyBytes(w codeWriter, t *tree, i gocode.Operand, array code) code {
	load := w.Loader()
	start := p.pieceStart(load, t, i)
	template := copyPiece
	if w.Hides("copy") {
		template = appendPiece
	}
	load.Add(template, holes{
		"array":  array,
		"rest":   p.BytesAt(w, t.elem.words.Suffix(), start.Code, nil),
		"length": gocode.Int(t.typ.Len),
	})
	return load.Statements()
}
