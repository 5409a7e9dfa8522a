package format

import (
	"errors"
	"fmt"

	"example.com/answertable/gen/internal/table"

	"github.com/dave/jennifer/jen"
)

// tail is the encoding that stops at the first value of a constant tail:
//
//	keep=125253 width=1
type tail struct {
	encoding // of the values that are kept
	count    int
}

// beforeTail returns the values that a tail would keep.
func beforeTail(plain *flat) *flat {
	kept := *plain
	for kept.Count > 1 && plain.At(kept.Count-2) == plain.At(plain.Count-1) {
		kept.Count--
	}
	kept.Data = kept.Data[:table.DataLen(kept.Count, kept.Width)]
	return &kept
}

func (e *tail) Len() int { return e.count }

func (e *tail) At(i int) uint64 { return e.encoding.At(min(i, e.encoding.Len()-1)) }

func (e *tail) describe(h *headerWriter, at level) string {
	h.needsFormat2()
	return fmt.Sprintf("keep=%d %s", e.encoding.Len(), e.encoding.describe(h, at))
}

func (a *attributes) readTail(at level, count int, kind table.Kind) (encoding, error) {
	kept, err := a.number("keep")
	if err != nil {
		return nil, err
	}
	if kept == 0 || kept >= count || a.has("keep") || a.has("minus") {
		return nil, errors.New("it keeps no values, or all of them")
	}
	inner, err := a.readEncoding(at, kept, kind)
	return &tail{inner, count}, err
}

// load writes:
//
//	if i > 125252 { i = 125252 }
func (e *tail) load(l *loader, at level, i operand) loaded {
	if !i.spare {
		i = l.let(i, i.code)
	}
	last := jen.Lit(e.encoding.Len() - 1)
	l.body.If(i.term().Op(">").Add(last)).Block(i.term().Op("=").Add(last))
	return e.encoding.load(l, at, i)
}
