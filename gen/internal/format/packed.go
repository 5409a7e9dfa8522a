package format

import (
	"fmt"
	"slices"
	"strconv"

	"example.com/answertable/gen/internal/format/blob"
	"example.com/answertable/gen/internal/format/encoding"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/table"
)

// packed is the layout of columns, in either store.
type packed struct {
	blobStore
	answers     *tree
	rows        *sharedRows // nil if each entry has an answer of its own
	keys        []*tree     // or guides
	guides      []*column
	columns     []*column
	encodings   map[*column]encoding.Encoding
	blobs       []blob.Blob // of the encodings, and then the domain's
	tables      []blob.Blob // the domain's, and any places
	layout      table.Layout
	domainLoads int
	hasPlaces   bool // the tables have the length and the start of each answer
}

// maxEmbeddedBytes leaves room for what packing may add: the starts of slices, and a hash.
const maxEmbeddedBytes = table.MaxBytes + table.MaxBytes/16

// With more keys than this, arrays would slow a build down, and hashing would hide
// what they save a lookup.
const maxSlotsInArrays = 1 << 13

// newPacked also tries storing each distinct answer once. It returns nil if the entries are too large.
func newPacked(stored lookup.Entries, options Options) *packed {
	p := packSomehow(stored, nil, options)
	kind := stored.Answers.Type.Kind
	isWorthTrying := options.Optimize == table.Smallest || encoding.Halves(0, p.Bytes())
	if !stored.MayShareRows || kind != table.Array && kind != table.Struct || options.Optimize == table.Speed ||
		!isWorthTrying {
		return p
	}
	numbers, firsts := stored.Answers.Distinct(stored.Count, min(stored.Count*9/10, maxSharedRows))
	if numbers == nil {
		return p
	}
	stored.Answers = stored.Answers.Select(firsts)
	shared := packSomehow(stored, &sharedRows{numbers: numbers, count: len(firsts)}, options)
	if encoding.Halves(shared.Bytes(), p.Bytes()) || options.Optimize == table.Smallest && shared.Bytes() < p.Bytes() {
		return shared
	}
	return p
}

// maxSharedRows bounds the memory that is spent on finding repeats.
const maxSharedRows = 1 << 20

// sharedRows tells which of the distinct answers each entry has:
//
//	// distinct: 126
//	// column: row count=50000 width=8
type sharedRows struct {
	numbers table.Column
	count   int
	column  *column
}

// packSomehow keeps arrays of bytes in one piece where that serves the goal, and fits.
func packSomehow(stored lookup.Entries, rows *sharedRows, options Options) *packed {
	inPieces := options.API.Ref || options.Optimize != table.Smallest
	p := pack(stored, rows, options, inPieces)
	if p == nil && inPieces && !options.API.Ref {
		return pack(stored, rows, options, false)
	}
	return p
}

// pack encodes every column, and puts the blobs in a store. It returns nil if they are too large.
func pack(stored lookup.Entries, rows *sharedRows, options Options, inPieces bool) *packed {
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
	p := &packed{rows: rows, encodings: encoder.encodings, tables: stored.Tables, domainLoads: stored.Loads}
	if rows == nil {
		p.answers = all.add(stored.Answers.Type, answerPath, unit)
		encoder.pack(p.answers, stored.Answers, stored.Shape)
	} else {
		p.answers = all.add(stored.Answers.Type, answerPath, "row")
		encoder.pack(p.answers, stored.Answers, encoding.Shape{})
		rows.column = all.addRows(unit)
		encoder.packColumn(rows.column, rows.numbers, stored.Shape.WithoutAxes())
	}
	for i, keys := range stored.Keys {
		p.keys = append(p.keys, all.add(keys.Type, keyPath(i), unit))
		if stored.AreSqueezed {
			encoder.packSqueezed(p.keys[i], i, keys)
		} else {
			encoder.pack(p.keys[i], keys, stored.Shape)
		}
	}
	for _, g := range stored.Guides {
		guide := all.addGuide(g)
		p.keys = append(p.keys, guide)
		p.guides = append(p.guides, guide.words)
		encoder.packColumn(guide.words, g.Values, g.Shape)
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
		p.copyPlaces(stored.Answers, options.Optimize)
		p.blobStore = embedded(p.blobs)
	} else {
		p.layout = table.Packed
		p.blobStore = literals(p.blobs)
	}
	return p
}

// maxPlaces is the most slices whose places [packed.copyPlaces] copies.
const maxPlaces = 1 << 12

// copyPlaces adds tables with the length and the start of each of a few slices. To read those from a data file would
// keep At from inlining.
func (p *packed) copyPlaces(answers *table.Values, goal table.Optimize) {
	if answers.Type.Kind != table.Slice || goal == table.Smallest {
		return
	}
	count := answers.Len.Len()
	if count == 0 || count > maxPlaces {
		return
	}
	lengths, starts := make([]int, count), make([]int, count)
	for i := range count {
		lengths[i] = answers.At(i).Len()
		starts[i] = answers.At(i).Start()
	}
	p.hasPlaces = true
	p.tables = append(slices.Clip(p.tables),
		blob.Table(lengthsTable, "the length of each answer", lengths),
		blob.Table(startsTable, "the number of the first element of each answer", starts))
}

const lengthsTable, startsTable = "lengths", "starts"

func (p *packed) name() table.Layout { return p.layout }

// Bytes implements [lookup.Packing], for nil too.
func (p *packed) Bytes() int {
	if p == nil {
		return lookup.TooLarge
	}
	return blob.TotalBytes(p.blobs) + blob.TotalBytes(p.tables)
}

func (p *packed) remarks() []string {
	if p.rows == nil {
		return nil
	}
	return []string{"each distinct answer once"}
}

func (p *packed) files(w codeWriter, options Options) ([]File, error) {
	files, err := p.blobStore.files(w, options)
	if err == nil {
		files[0].Content = blob.AppendDeclarations(files[0].Content, p.tables, w.Name)
	}
	return files, err
}

func (p *packed) loads() int {
	before := slices.Clone(p.guides) // the columns that lead to an answer
	if p.rows != nil {
		before = append(before, p.rows.column)
	}
	sum, most := 0, 0
	for col, e := range p.encodings {
		if slices.Contains(before, col) {
			sum += e.Loads()
		} else {
			most = max(most, e.Loads())
		}
	}
	return p.domainLoads + sum + most
}

func (p *packed) describe(h *header.Writer) {
	p.blobStore.describe(h)
	if p.rows != nil {
		h.NeedsFormat(5)
		h.Add("distinct", strconv.Itoa(p.rows.count))
	}
	for _, col := range p.columns {
		e := p.encodings[col]
		h.Add("column", fmt.Sprintf("%s count=%d %s", col.Path, e.Len(), e.Describe(h, col.Place)))
	}
}
