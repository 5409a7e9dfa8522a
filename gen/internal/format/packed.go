package format

import (
	"slices"

	"example.com/answertable/gen/internal/table"
)

// packed is the layout of columns, in either store.
type packed struct {
	columns
	store
	layout  table.Layout
	answers *column
	keys    []*column
	extra   []blob // the domain's
	style   loadStyle
	size    int
}

func newPacked(d domain, e entries, options Options) (layout, error) {
	limit := table.MaxPackedBytes
	if options.Layout == table.Embedded {
		limit = table.MaxBytes + table.MaxBytes/16 // packing may add the starts of slices, and a hash
	}
	// An array of bytes is better small than refused, unless it is pointed at.
	for _, copyBytes := range slices.Compact([]bool{options.API.Ref || options.Optimize != table.Smallest, options.API.Ref}) {
		p, filler := &packed{layout: table.Packed, extra: e.blobs}, packer{options.Optimize, copyBytes, limit}
		p.answers = p.add(e.answers.Type, "answer")
		filler.pack(p.answers, e.answers, search{axes: e.axes})
		for i, keys := range e.keys {
			p.keys = append(p.keys, p.add(keys.Type, keyPath(i)))
			filler.pack(p.keys[i], keys, search{})
		}
		if filler.bytesLeft >= 0 {
			p.fillStore(options)
			if err := p.keepInlining(d, options, filler.bytesLeft); err != nil {
				return nil, err
			}
			p.fillStore(options)
			return p, nil
		}
	}
	if options.Layout == table.Embedded {
		return nil, table.ErrTooLarge
	}
	return nil, errTooLargePacked
}

func (p *packed) fillStore(options Options) {
	var blobs []blob
	for _, part := range p.parts {
		blobs = append(blobs, part.blobs(part.level)...)
	}
	blobs = append(blobs, p.extra...)
	p.size = 0
	for i, b := range blobs {
		if p.size += len(b.data); p.keys != nil {
			blobs[i].style = dense
		}
	}
	if options.API.Ref {
		blobs[0].pointedAt = true
	}
	if p.store = literals(blobs); options.Layout == table.Embedded {
		p.layout, p.store = table.Embedded, &embedded{blobs: blobs}
	}
}

func (p *packed) name() table.Layout { return p.layout }

func (p *packed) bytes() int { return p.size }

func (p *packed) loads() (most int) {
	for _, part := range p.parts {
		most = max(most, part.loads())
	}
	return most
}

func (p *packed) describe(h *headerWriter) {
	p.store.describe(h)
	p.columns.describe(h)
}

// keepInlining gives up steps of the encodings until the accessor that reads one
// number, the lookup itself or At, is small enough to inline. It gives up none if
// that cannot help, or under the goal of size.
func (p *packed) keepInlining(d domain, options Options, bytesLeft int) error {
	if len(options.API.Inputs) > 1 || p.keys != nil {
		p.style = compact
	}
	name, hot := options.API.Name, []*part{p.answers.words}
	if c := p.answers; c.elem != nil {
		name, hot = options.API.NameOf(table.AtRole), []*part{c.elem.words, c.length, c.start}
	}
	if hot[0] == nil {
		return nil
	}
	hot = slices.DeleteFunc(hot, func(part *part) bool { return part == nil })
	first := p.style
	for choice := make([]int, len(hot)); ; {
		for i, part := range hot {
			part.encoding = part.forms[choice[i]].build()
		}
		for _, p.style = range []loadStyle{first, tight} {
			f := newFile(options, d, p)
			f.addDeclarations(p)
			source, err := f.render()
			if err != nil || inlines(source, name) {
				return err
			}
		}
		// The next form of one part: whichever adds the fewest bytes.
		next, added := -1, 0
		for i, part := range hot {
			if forms := part.forms[choice[i]:]; len(forms) > 1 && (next < 0 || forms[1].bytes-forms[0].bytes < added) {
				next, added = i, forms[1].bytes-forms[0].bytes
			}
		}
		if bytesLeft -= added; next < 0 || bytesLeft < 0 || options.Optimize == table.Smallest {
			break
		}
		choice[next]++
	}
	p.style = first
	for _, part := range hot {
		part.encoding = part.forms[0].build()
	}
	return nil
}
