package format

import (
	"errors"
	"fmt"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/table"
)

// tail is the encoding that stops at the first value of a constant tail:
//
//	keep=125253 width=1
type tail struct {
	kept  encoding
	count int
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

func (e *tail) At(i int) uint64 { return e.kept.At(min(i, e.kept.Len()-1)) }

func (e *tail) loads() int { return e.kept.loads() }

func (e *tail) blobs(at level) []blob {
	blobs := e.kept.blobs(at)
	outermost := &blobs[len(blobs)-1]
	outermost.meaning += fmt.Sprintf(". It stops at %s %d, which all the later ones equal", at.unit, e.kept.Len()-1)
	return blobs
}

func (e *tail) describe(h *headerWriter, at level) string {
	h.needsFormat(2)
	return fmt.Sprintf("keep=%d %s", e.kept.Len(), e.kept.describe(h, at))
}

func (a *attributeReader) readTail(at level, count int, kind table.Kind) (encoding, error) {
	keep, err := a.number("keep")
	if err != nil {
		return nil, err
	}
	if keep == 0 || keep >= count || a.has("keep") || a.has("minus") {
		return nil, errors.New("it keeps no values, or all of them")
	}
	kept, err := a.readEncoding(at, keep, kind)
	return &tail{kept: kept, count: count}, err
}

const stopAtTail = `
if $i > $last {
	$i = $last
}`

func (e *tail) load(w *loadWriter, at level, i operand) loaded {
	i = w.assign(i.code)
	w.add(stopAtTail, holes{"i": i.code, "last": gocode.Int(e.kept.Len() - 1)})
	return e.kept.load(w, at, i)
}
