package format

import (
	"errors"
	"fmt"

	"example.com/answertable/gen/internal/table"
)

// difference is the encoding that stores each value less one of the inputs, which
// makes a case mapping nearly all zeros. It wraps at the type's width.
//
//	minus=1 period=1114112 width=32
type difference struct {
	encoding // of the differences, which are signed
	axis
	kind table.Kind
}

// An axis gives an input from an entry's number, as its distance from the least.
type axis struct{ stride, period int }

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

func signed(kind table.Kind) table.Kind { return table.Unsigned(kind.Bits()) - table.Uint + table.Int }

func (e *difference) At(i int) uint64 { return e.kind.Wrap(e.encoding.At(i) + e.at(i)) }

func (e *difference) describe(h *headerWriter, at level) string {
	h.needsFormat2()
	return fmt.Sprintf("minus=%d period=%d %s", e.stride, e.period, e.encoding.describe(h, at))
}

func (a *attributes) readDifference(at level, count int, kind table.Kind) (encoding, error) {
	stride, strideErr := a.number("minus")
	period, periodErr := a.number("period")
	if strideErr != nil || periodErr != nil || stride == 0 || period == 0 || !kind.IsInteger() || a.has("minus") {
		return nil, errors.New("it cannot be a difference from that input")
	}
	inner, err := a.readEncoding(at, count, signed(kind))
	return &difference{inner, axis{stride, period}, kind}, err
}

// load writes:
//
//	int32(data[i1]) + base + int32(i/stride%period)
func (e *difference) load(l *loader, at level, i operand) loaded {
	kind, input := signed(e.kind), i.term()
	if e.stride > 1 {
		input.Op("/").Lit(e.stride)
	}
	if e.period < (e.Len()+e.stride-1)/e.stride {
		input.Op("%").Lit(e.period)
	}
	i.spare = false
	stored := l.as(&table.Type{Kind: kind}, e.encoding.load(l, at, i))
	return loaded{code: stored.Op("+").Id(kind.String()).Call(input), kind: kind}
}
