package encoding

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"example.com/answertable/gen/internal/format/blob"
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/table"
)

// curve is the encoding for a column that rises or follows a curve. It cuts the column into stretches, and stores an
// anchor for each. A value is its stretch's line, plus a rest that is small and often repeats. The line is level, or
// with a slope it runs from one anchor to the next. The attributes of the anchors come before those of the rests:
//
//	curve=64 slope=1 width=17 width=2 base=-1
//
// All its arithmetic wraps, so it is exact for any column, however far that is from a curve.
type curve struct {
	line
	anchors, rests Encoding
}

// IsCurve reports whether an encoding is one.
func IsCurve(e Encoding) bool {
	_, ok := e.(*curve)
	return ok
}

// A line tells how a curve gets from its anchors to what it expects of a value.
type line struct {
	shift    int // a stretch has 1<<shift values
	hasSlope bool
	kind     table.Kind // an integer of a fixed width
}

// anchorsFor is their number, for count values. A slope needs one after the last stretch.
func (l line) anchorsFor(count int) int {
	stretches := ceilDiv(count, 1<<l.shift)
	if l.hasSlope {
		return stretches + 1
	}
	return stretches
}

// at is what the line expects of value i.
func (l line) at(anchors table.Column, i int) uint64 {
	from := l.kind.Wrap(anchors.At(i >> l.shift))
	if !l.hasSlope {
		return from
	}
	to := l.kind.Wrap(anchors.At(i>>l.shift + 1))
	return from + uint64(int64(to-from)*int64(i&(1<<l.shift-1))>>l.shift)
}

// fixedWidth is the integer that has a kind's bits, on every target.
func fixedWidth(kind table.Kind) table.Kind {
	if kind.IsSigned() {
		return table.Signed(kind.Bits())
	}
	return table.Unsigned(kind.Bits())
}

func (e *curve) Len() int { return e.rests.Len() }

func (e *curve) At(i int) uint64 { return e.kind.Wrap(e.at(e.anchors, i) + e.rests.At(i)) }

func (e *curve) Loads() int {
	if e.hasSlope {
		return 2*e.anchors.Loads() + e.rests.Loads()
	}
	return e.anchors.Loads() + e.rests.Loads()
}

// places returns that of the anchors, and that of the rests.
func (e *curve) places(at Place) (anchors, rests Place) {
	anchors, rests = at, at
	anchors.part += "a"
	anchors.stride = max(at.stride, 1) << e.shift
	anchors.What = "an anchor of " + at.What
	rests.What = "what is added to the last anchor to give " + at.What
	if e.hasSlope {
		rests.What = "what is added to the line between two anchors to give " + at.What
	}
	rests.Hex = false
	return anchors, rests
}

func (e *curve) Blobs(at Place) []blob.Blob {
	anchors, rests := e.places(at)
	return slices.Concat(e.anchors.Blobs(anchors), e.rests.Blobs(rests))
}

func (e *curve) Describe(h *header.Writer, at Place) string {
	h.NeedsFormat(6)
	slope := 0
	if e.hasSlope {
		slope = 1
	}
	anchors, rests := e.places(at)
	return fmt.Sprintf("curve=%d slope=%d %s %s",
		1<<e.shift, slope, e.anchors.Describe(h, anchors), e.rests.Describe(h, rests))
}

// maxCurves is how deep they nest: the anchors of one may be a curve themselves.
const maxCurves = 2

func (r *Reader) readCurve(at Place, count int, kind table.Kind) (Encoding, error) {
	length, lengthErr := r.number("curve")
	slope, slopeErr := r.number("slope")
	isSound := lengthErr == nil && slopeErr == nil && isPowerOfTwo(length) && slope <= 1
	if !isSound || kind == table.Bool || len(at.part) == maxCurves {
		return nil, errors.New("its curve is malformed")
	}
	e := &curve{line: line{shift: bits.TrailingZeros(uint(length)), hasSlope: slope == 1, kind: fixedWidth(kind)}}
	anchors, rests := e.places(at)
	var err error
	if e.anchors, err = r.readEncoding(anchors, e.anchorsFor(count), e.kind); err != nil {
		return nil, fmt.Errorf("anchors: %w", err)
	}
	if r.has("curve") {
		return nil, errors.New("the rests of a curve cannot be a curve")
	}
	e.rests, err = r.readEncoding(rests, count, signed(kind))
	return e, err
}

const alongSlope = `$T((int64($to) - int64($from)) * int64($offset) >> $shift)`

func (e *curve) Load(w *Loader, at Place, i gocode.Operand) Loaded {
	i = w.repeatable(i)
	anchors, rests := e.places(at)
	t := &table.Type{Kind: e.kind}
	stretch := i.With(">>", e.shift)
	from := w.As(t, e.anchors.Load(w, anchors, stretch))
	var rise code
	if e.hasSlope {
		from = w.Assign(from).Code
		rise = w.Fill(alongSlope, holes{
			"T":      w.Type(t),
			"from":   from,
			"to":     w.As(t, e.anchors.Load(w, anchors, stretch.With("+", 1))),
			"offset": i.With("&", 1<<e.shift-1).Code,
			"shift":  gocode.Int(e.shift),
		})
	}
	rest := e.rests.Load(w, rests, i)
	if rest.base != 0 || rest.kind.IsSigned() { // else it is not negative, or has all the type's bits
		restType := &table.Type{Kind: signed(e.kind)}
		rest = Loaded{code: w.As(restType, rest), kind: restType.Kind}
	}
	return Loaded{code: gocode.Join("+", from, rise, w.As(t, rest)), kind: e.kind}
}
