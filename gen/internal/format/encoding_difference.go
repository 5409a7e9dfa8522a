package format

import (
	"errors"
	"fmt"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/table"
)

// difference is the encoding that stores each value less one of the inputs, which
// makes a case mapping nearly all zeros. It wraps at the type's width.
//
//	minus=1 period=1114112 width=32
type difference struct {
	inner encoding // of the differences, which are signed
	axis
	kind table.Kind
}

// An axis gives an input from an entry's number, as its distance from the least.
type axis struct{ stride, period int }

// at is the input of entry i.
func (x axis) at(i int) uint64 {
	if x.stride == 1 && i < x.period {
		return uint64(i) // spares the commonest case two divisions
	}
	return uint64(i / x.stride % x.period)
}

// differences is the sequence that a difference stores.
type differences struct {
	table.Sequence
	axis
}

func (d differences) At(i int) uint64 { return d.Sequence.At(i) - d.at(i) }

// signed returns the signed kind of the same width.
func signed(kind table.Kind) table.Kind { return table.Signed(kind.Bits()) }

func (e *difference) Len() int { return e.inner.Len() }

func (e *difference) At(i int) uint64 { return e.kind.Wrap(e.inner.At(i) + e.at(i)) }

func (e *difference) loads() int { return e.inner.loads() }

func (e *difference) blobs(at level) []blob {
	at.what += " minus an input's distance from its least"
	return e.inner.blobs(at)
}

func (e *difference) describe(h *headerWriter, at level) string {
	h.needsFormat(2)
	return fmt.Sprintf("minus=%d period=%d %s", e.stride, e.period, e.inner.describe(h, at))
}

func (a *attributeReader) readDifference(at level, count int, kind table.Kind) (encoding, error) {
	stride, strideErr := a.number("minus")
	period, periodErr := a.number("period")
	if strideErr != nil || periodErr != nil || stride == 0 || period == 0 || !kind.IsInteger() || a.has("minus") {
		return nil, errors.New("it cannot be a difference from that input")
	}
	inner, err := a.readEncoding(at, count, signed(kind))
	return &difference{inner: inner, axis: axis{stride: stride, period: period}, kind: kind}, err
}

const addInput = `$difference + $Signed($input)`

func (e *difference) load(w *loadWriter, at level, i operand) loaded {
	i = w.repeatable(i)
	input := i.term()
	if e.stride > 1 {
		input = gocode.Join("/", input, gocode.Int(e.stride))
	}
	if e.period < ceilDiv(e.Len(), e.stride) {
		input = gocode.Join("%", input, gocode.Int(e.period))
	}
	signedType := &table.Type{Kind: signed(e.kind)}
	value := w.Fill(addInput, holes{
		"difference": w.as(signedType, e.inner.load(w, at, i)),
		"Signed":     w.Type(signedType),
		"input":      input,
	})
	return loaded{code: value, kind: signedType.Kind}
}
