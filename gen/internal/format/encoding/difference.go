package encoding

import (
	"errors"
	"fmt"

	"example.com/answertable/gen/internal/format/blob"
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/table"
)

// difference is the encoding that stores each value less one of the inputs, which
// makes a case mapping nearly all zeros. It wraps at the type's width.
//
//	minus=1 period=1114112 width=32
type difference struct {
	inner Encoding // of the differences, which are signed
	Axis
	kind table.Kind
}

// An Axis gives an input from an entry's number, as its distance from the least.
type Axis struct{ Stride, Period int }

// at is the input of entry i.
func (x Axis) at(i int) uint64 {
	if x.Stride == 1 && i < x.Period {
		return uint64(i) // spares the commonest case two divisions
	}
	return uint64(i / x.Stride % x.Period)
}

// differences is the column that a difference stores.
type differences struct {
	table.Column
	Axis
}

func (d differences) At(i int) uint64 { return d.Column.At(i) - d.at(i) }

// signed returns the signed kind of the same width.
func signed(kind table.Kind) table.Kind { return table.Signed(kind.Bits()) }

func (e *difference) Len() int { return e.inner.Len() }

func (e *difference) At(i int) uint64 { return e.kind.Wrap(e.inner.At(i) + e.at(i)) }

func (e *difference) Loads() int { return e.inner.Loads() }

func (e *difference) Blobs(at Place) []blob.Blob {
	at.What += " minus an input's distance from its least"
	return e.inner.Blobs(at)
}

func (e *difference) Describe(h *header.Writer, at Place) string {
	h.NeedsFormat(2)
	return fmt.Sprintf("minus=%d period=%d %s", e.Stride, e.Period, e.inner.Describe(h, at))
}

func (r *Reader) readDifference(at Place, count int, kind table.Kind) (Encoding, error) {
	stride, strideErr := r.number("minus")
	period, periodErr := r.number("period")
	hasAxis := strideErr == nil && periodErr == nil && stride > 0 && period > 0
	if !hasAxis || !kind.IsInteger() || r.has("minus") || r.has("curve") {
		return nil, errors.New("its difference from an input is malformed")
	}
	inner, err := r.readEncoding(at, count, signed(kind))
	return &difference{inner: inner, Axis: Axis{Stride: stride, Period: period}, kind: kind}, err
}

const addInput = `$difference + $Signed($input)`

func (e *difference) Load(w *Loader, at Place, i gocode.Operand) Loaded {
	i = w.repeatable(i)
	input := i.Term()
	if e.Stride > 1 {
		input = gocode.Join("/", input, gocode.Int(e.Stride))
	}
	if e.Period < ceilDiv(e.Len(), e.Stride) {
		input = gocode.Join("%", input, gocode.Int(e.Period))
	}
	signedType := &table.Type{Kind: signed(e.kind)}
	value := w.Fill(addInput, holes{
		"difference": w.As(signedType, e.inner.Load(w, at, i)),
		"Signed":     w.Type(signedType),
		"input":      input,
	})
	return Loaded{code: value, kind: signedType.Kind}
}
