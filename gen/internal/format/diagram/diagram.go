// Package diagram stores a set of keys as a layered graph, in which equal subgraphs are stored once.
//
// A key is a string of bits. Each layer takes the next few as a label, and has an edge for each of its nodes
// and each label. Take the keys 0001, 0010, 1101 and 1110, and two layers of two bits:
//
//	layer 0, node 0:  00 -> node 0, adds 0;  11 -> node 0, adds 2
//	layer 1, node 0:  01 -> end 0, adds 0;   10 -> end 0, adds 1
//
// Both starts go on in the same ways, so they share a node. A key's entry is the number of its end, plus what
// its edges add. Here there is one end, and the entry is the key's rank. A diagram may instead have an end
// for each distinct answer, and add nothing.
package diagram

import (
	"fmt"
	"math/bits"

	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/table"
)

const (
	maxLayers    = 64
	maxLabelBits = 12
	maxEdges     = 1 << 26 // in all the layers
)

// A Diagram is its layers, from the first.
type Diagram []Layer

// A Layer is one step of a lookup. Its line in a header has its bits, its symbols and its targets:
//
//	// layer: 8 31 1204
type Layer struct {
	Span
	Nodes   int
	Targets int // the nodes of the next layer, or the ends
	// A symbol is a label's number among those that occur. SymbolOf has 1 more than that for each label, or
	// else 0. It is nil if each label is its own symbol.
	Symbols  int
	SymbolOf table.Column
	// Edges has a row of symbols for each node. An edge is 0 for none. Otherwise its low bits have 1 more
	// than its target, and the rest what it adds.
	Edges table.Column
}

// A Span is where a label is in a key: Bits bits of one word, above the lowest Shift.
type Span struct{ Word, Shift, Bits int }

// Labels counts those that the span could have.
func (s Span) Labels() int { return 1 << s.Bits }

// HasSymbols reports whether the layer has fewer symbols than labels.
func (l Layer) HasSymbols() bool { return l.Symbols < l.Labels() }

// TargetBits is the number of an edge's low bits that tell its target.
func (l Layer) TargetBits() int { return bits.Len(uint(l.Targets)) }

// WordBits has the number of the bits that are used in each word of a key.
type WordBits []int

func (s WordBits) bits() (total int) {
	for _, used := range s {
		total += used
	}
	return total
}

// span is that of count bits, from bit start on. Its shift is negative if they are not all in one word.
func (s WordBits) span(start, count int) Span {
	for word, used := range s {
		if start < used {
			return Span{Word: word, Shift: used - start - count, Bits: count}
		}
		start -= used
	}
	return Span{Shift: -1}
}

// Describe adds the header's lines.
func (d Diagram) Describe(h *header.Writer) {
	h.NeedsFormat(5)
	for _, l := range d {
		h.Add("layer", fmt.Sprint(l.Bits, l.Symbols, l.Targets))
	}
}

// Read reads those lines, for keys whose words have some widths. The layers have no columns yet.
func Read(h *header.Reader, widths WordBits) (Diagram, error) {
	var d Diagram
	var edges int64
	start, nodes := 0, 1
	for line := range h.TakeAll("layer") {
		l := Layer{Nodes: nodes}
		_, err := fmt.Sscanf(line, "%d %d %d", &l.Bits, &l.Symbols, &l.Targets)
		if err != nil || l.Bits < 1 || l.Bits > maxLabelBits || l.Symbols < 1 || l.Symbols > l.Labels() {
			return nil, header.Malformed("layer")
		}
		l.Span = widths.span(start, l.Bits)
		edges += int64(l.Nodes) * int64(l.Symbols)
		if l.Shift < 0 || l.Targets < 1 || l.Targets > table.MaxEntries || edges > maxEdges || len(d) == maxLayers {
			return nil, header.Malformed("layer")
		}
		d = append(d, l)
		start += l.Bits
		nodes = l.Targets
	}
	if start < widths.bits() {
		return nil, header.Malformed("layer")
	}
	return d, nil
}
