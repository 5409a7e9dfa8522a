package format

import (
	"fmt"

	"example.com/answertable/gen/internal/format/blob"
	"example.com/answertable/gen/internal/format/encoding"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/table"
)

// packed is the layout of columns, in either store.
type packed struct {
	store
	answers   *tree
	keys      []*tree
	columns   []*column
	encodings map[*column]encoding.Encoding
	blobs     []blob.Blob // of the encodings, and then the domain's
	layout    table.Layout
}

// maxEmbeddedBytes leaves room for what packing may add: the starts of slices, and a hash.
const maxEmbeddedBytes = table.MaxBytes + table.MaxBytes/16

// With more keys than this, arrays would slow a build down, and hashing would hide
// what they save a lookup.
const maxSlotsInArrays = 1 << 13

func newPacked(stored lookup.Entries, options Options) (layout, error) {
	inPieces := options.API.Ref || options.Optimize != table.Smallest
	p := pack(stored, options, inPieces)
	if p == nil && inPieces && !options.API.Ref { // an array of bytes is better small than refused
		p = pack(stored, options, false)
	}
	if p == nil && options.Optimize == table.Speed { // and so is any table
		options.Optimize = table.Balanced
		return newPacked(stored, options)
	}
	switch {
	case p != nil:
		return p, nil
	case options.Layout == table.Embedded:
		return nil, table.ErrTooLarge
	default:
		return nil, table.ErrTooLargePacked
	}
}

// pack encodes every column, and puts the blobs in a store. It returns nil if they are too large.
func pack(stored lookup.Entries, options Options, inPieces bool) *packed {
	isEmbedded := options.Layout == table.Embedded
	encoder := &packer{
		goal:      options.Optimize,
		bytesLeft: table.MaxPackedBytes,
		encodings: map[*column]encoding.Encoding{},
	}
	if isEmbedded {
		encoder.bytesLeft = maxEmbeddedBytes
	}
	hasManyKeys := stored.Keys != nil && stored.Count > maxSlotsInArrays
	all := forest{
		keys:     len(stored.Keys),
		inPieces: inPieces,
		inArrays: !isEmbedded && options.Optimize != table.Smallest && !hasManyKeys,
		hex:      options.API.Hex,
	}
	unit := "entry"
	if stored.Keys != nil {
		unit = "slot"
	}
	p := &packed{answers: all.add(stored.Answers.Type, answerPath, unit), encodings: encoder.encodings}
	encoder.pack(p.answers, stored.Answers, stored.Axes)
	for i, keys := range stored.Keys {
		p.keys = append(p.keys, all.add(keys.Type, keyPath(i), unit))
		if stored.AreSqueezed {
			encoder.packSqueezed(p.keys[i], i, keys)
		} else {
			encoder.pack(p.keys[i], keys, nil)
		}
	}
	if !encoder.fits() {
		return nil
	}

	p.columns = all.columns
	for _, col := range p.columns {
		p.blobs = append(p.blobs, p.encodings[col].Blobs(col.Place)...)
	}
	p.blobs = append(p.blobs, stored.Blobs...)
	if stored.Keys != nil {
		p.blobs = blob.WithStyle(p.blobs, blob.Dense)
	}
	if options.API.Ref {
		p.blobs[0].PointedAt = true // the answers' bytes come first
	}
	if isEmbedded {
		p.layout = table.Embedded
		p.store = embedded(p.blobs)
	} else {
		p.layout = table.Packed
		p.store = literals(p.blobs)
	}
	return p
}

func (p *packed) name() table.Layout { return p.layout }

func (p *packed) bytes() int { return blob.TotalBytes(p.blobs) }

func (p *packed) loads() int {
	most := 0
	for _, e := range p.encodings {
		most = max(most, e.Loads())
	}
	return most
}

func (p *packed) describe(h *header.Writer) {
	p.store.describe(h)
	for _, col := range p.columns {
		e := p.encodings[col]
		h.Add("column", fmt.Sprintf("%s count=%d %s", col.Path, e.Len(), e.Describe(h, col.Place)))
	}
}
