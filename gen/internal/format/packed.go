package format

import (
	"errors"
	"fmt"

	"example.com/answertable/gen/internal/table"
)

// packed is the layout of columns, in either store.
type packed struct {
	store
	shapes
	encodings map[*part]encoding
	blobs     []blob // of the encodings, and then the domain's
	style     loadStyle
	layout    table.Layout
}

// shapes are the columns of one table.
type shapes struct {
	answers *column
	keys    []*column
	parts   []*part
}

func newShapes(stored entries, wholeArrays bool) shapes {
	all := columns{wholeArrays: wholeArrays}
	s := shapes{answers: all.add(stored.answers.Type, answerPath)}
	for i, keys := range stored.keys {
		s.keys = append(s.keys, all.add(keys.Type, keyPath(i)))
	}
	s.parts = all.parts
	return s
}

// maxEmbeddedBytes leaves room for what packing may add: the starts of slices, and a hash.
const maxEmbeddedBytes = table.MaxBytes + table.MaxBytes/16

var errTooLargePacked = errors.New("the answers are over the limit of 32 MiB after packing; " +
	`narrow the ranges, shrink the answers, or set layout = "embedded"`)

func newPacked(d domain, stored entries, options Options) (layout, error) {
	wholeArrays := options.API.Ref || options.Optimize != table.Smallest
	found := searchForms(stored, options, wholeArrays)
	if !found.fits() && wholeArrays && !options.API.Ref { // an array of bytes is better small than refused
		found = searchForms(stored, options, false)
	}
	switch {
	case found.fits():
		return found.fittedToInline(d)
	case options.Layout == table.Embedded:
		return nil, table.ErrTooLarge
	default:
		return nil, errTooLargePacked
	}
}

// candidates are the forms that each part of a table may take.
type candidates struct {
	*packer
	shapes
	domainBlobs []blob
	options     Options
}

func searchForms(stored entries, options Options, wholeArrays bool) candidates {
	p := &packer{goal: options.Optimize, bytesLeft: table.MaxPackedBytes, forms: map[*part][]form{}}
	if options.Layout == table.Embedded {
		p.bytesLeft = maxEmbeddedBytes
	}
	s := newShapes(stored, wholeArrays)
	p.pack(s.answers, stored.answers, stored.axes)
	for i, keys := range stored.keys {
		p.pack(s.keys[i], keys, nil)
	}
	return candidates{packer: p, shapes: s, domainBlobs: stored.blobs, options: options}
}

// build returns the layout in which each part has the form with its number in
// choice, or else its best.
func (c candidates) build(choice map[*part]int, style loadStyle) *packed {
	p := &packed{shapes: c.shapes, encodings: map[*part]encoding{}, style: style}
	for _, part := range c.parts {
		p.encodings[part] = c.forms[part][choice[part]].build()
		p.blobs = append(p.blobs, p.encodings[part].blobs(part.level)...)
	}
	p.blobs = append(p.blobs, c.domainBlobs...)
	if c.keys != nil {
		p.blobs = withStyle(p.blobs, dense)
	}
	if c.options.API.Ref {
		p.blobs[0].pointedAt = true // the answers' bytes come first
	}
	if c.options.Layout == table.Embedded {
		p.layout = table.Embedded
		p.store = embedded(p.blobs)
	} else {
		p.layout = table.Packed
		p.store = literals(p.blobs)
	}
	return p
}

func (p *packed) name() table.Layout { return p.layout }

func (p *packed) bytes() int { return totalBytes(p.blobs) }

func (p *packed) loads() int {
	most := 0
	for _, e := range p.encodings {
		most = max(most, e.loads())
	}
	return most
}

func (p *packed) describe(h *headerWriter) {
	p.store.describe(h)
	for _, part := range p.parts {
		e := p.encodings[part]
		h.add("column", fmt.Sprintf("%s count=%d %s", part.path, e.Len(), e.describe(h, part.level)))
	}
}
