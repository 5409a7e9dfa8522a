package encoding

import (
	"errors"
	"fmt"

	"example.com/answertable/gen/internal/format/blob"
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/table"
)

// tail is the encoding that stops at the first value of a constant tail:
//
//	keep=125253 width=1
type tail struct {
	kept  Encoding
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

func (e *tail) Loads() int { return e.kept.Loads() }

func (e *tail) Blobs(at Place) []blob.Blob {
	blobs := e.kept.Blobs(at)
	outermost := &blobs[len(blobs)-1]
	outermost.Meaning += fmt.Sprintf(". It stops at %s %d, which all the later ones equal", at.Unit, e.kept.Len()-1)
	return blobs
}

func (e *tail) Describe(h *header.Writer, at Place) string {
	h.NeedsFormat(2)
	return fmt.Sprintf("keep=%d %s", e.kept.Len(), e.kept.Describe(h, at))
}

func (r *Reader) readTail(at Place, count int, kind table.Kind) (Encoding, error) {
	keep, err := r.number("keep")
	if err != nil {
		return nil, err
	}
	if keep == 0 || keep >= count || r.has("keep") || r.has("minus") || r.has("curve") {
		return nil, errors.New("it keeps no values, or all of them")
	}
	kept, err := r.readEncoding(at, keep, kind)
	return &tail{kept: kept, count: count}, err
}

const stopAtTail = `
if $i > $last {
	$i = $last
}`

func (e *tail) Load(w *Loader, at Place, i gocode.Operand) Loaded {
	i = w.Assign(i.Code)
	w.Add(stopAtTail, holes{"i": i.Code, "last": gocode.Int(e.kept.Len() - 1)})
	return e.kept.Load(w, at, i)
}
