package diagram

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"example.com/answertable/gen/internal/table"
)

// Keys are distinct, and in ascending order.
type Keys struct {
	widths WordBits
	words  []table.Words
	shared []uint16 // the first bits that each has in common with the one before

	alphabets [][]int // see alphabet
}

// NewKeys takes each word of every key.
func NewKeys(widths WordBits, words []table.Words) *Keys {
	k := &Keys{widths: widths, words: words, shared: make([]uint16, len(words[0]))}
	for key := 1; key < len(k.shared); key++ {
		for n, used := range widths {
			differing := bits.Len64(words[n][key] ^ words[n][key-1])
			k.shared[key] += uint16(used - differing)
			if differing > 0 {
				break
			}
		}
	}
	return k
}

func (k *Keys) label(key int32, s Span) int {
	return int(k.words[s.Word][key]>>s.Shift) & (s.Labels() - 1)
}

// Ends tells where each key's path ends. The zero value is one end for all, which calls for ranks.
type Ends struct {
	Of    table.Column
	Count int
}

// A level has the distinct starts of the keys that have some length. For each, it has the first key with
// that start, and a number for the ways in which the start goes on.
type level struct {
	firsts []int32
	nodes  []uint32
}

// lastLevel has the whole keys.
func (k *Keys) lastLevel(ends Ends) level {
	l := level{firsts: make([]int32, len(k.shared)), nodes: make([]uint32, len(k.shared))}
	for key := range l.firsts {
		l.firsts[key] = int32(key)
		if ends.Of != nil {
			l.nodes[key] = uint32(ends.Of.At(key))
		}
	}
	return l
}

func (l *level) keep(starts int) {
	l.firsts = l.firsts[:starts]
	l.nodes = l.nodes[:starts]
}

// Build returns the diagram of a plan, or nil if that has too many edges.
func (k *Keys) Build(plan Plan) Diagram {
	d := make(Diagram, len(plan.Bits))
	below := k.lastLevel(plan.ends)
	start, targets := k.widths.bits(), max(1, plan.ends.Count)
	edgesLeft := int64(maxEdges)
	for n, count := range slices.Backward(plan.Bits) {
		start -= count
		l := Layer{Span: k.widths.span(start, count), Targets: targets}
		rows := k.rows(&below, start, l, plan.ends.Of == nil)
		l.Nodes = len(rows)
		if plan.IsBare {
			l.Symbols = l.Labels()
		} else {
			l.chooseSymbols(rows)
		}
		edgesLeft -= int64(l.Nodes) * int64(l.Symbols)
		if edgesLeft < 0 {
			return nil
		}
		l.fill(rows)
		d[n] = l
		targets = l.Nodes
	}
	return d
}

// An arrow is an edge that is not 0, with its label.
type arrow struct {
	label int
	edge  uint64
}

// rows returns the distinct nodes of a layer whose label begins at bit start. It takes the level below the
// layer to the one above.
func (k *Keys) rows(level *level, start int, l Layer, addsRanks bool) (rows [][]arrow) {
	numbers := map[string]uint32{}
	var row []arrow
	var spelling []byte
	kept := 0
	for i := 0; i < len(level.firsts); kept++ {
		first := level.firsts[i]
		row, spelling = row[:0], spelling[:0]
		for ; i < len(level.firsts) && (len(row) == 0 || int(k.shared[level.firsts[i]]) >= start); i++ {
			a := arrow{label: k.label(level.firsts[i], l.Span), edge: uint64(level.nodes[i]) + 1}
			spelling = binary.LittleEndian.AppendUint64(spelling, a.edge<<maxLabelBits|uint64(a.label))
			if addsRanks {
				a.edge |= uint64(level.firsts[i]-first) << l.TargetBits()
			}
			row = append(row, a)
		}
		number, isKnown := numbers[string(spelling)]
		if !isKnown {
			number = uint32(len(rows))
			numbers[string(spelling)] = number
			rows = append(rows, slices.Clone(row))
		}
		level.firsts[kept] = first
		level.nodes[kept] = number
	}
	level.keep(kept)
	return rows
}

// chooseSymbols numbers the labels that occur, if that saves room.
func (l *Layer) chooseSymbols(rows [][]arrow) {
	symbolOf := make(table.Words, l.Labels())
	for _, row := range rows {
		for _, a := range row {
			symbolOf[a.label] = 1
		}
	}
	for label, occurs := range symbolOf {
		if occurs != 0 {
			l.Symbols++
			symbolOf[label] = uint64(l.Symbols)
		}
	}
	if symbolsPay(l.Nodes, l.Symbols, l.Labels()) {
		l.SymbolOf = symbolOf
	} else {
		l.Symbols = l.Labels()
	}
}

// symbolsPay reports whether they leave out enough edges to be worth their column, and its load.
func symbolsPay(nodes, symbols, labels int) bool {
	return 8*symbols <= 7*labels && int64(nodes)*int64(labels-symbols) > int64(labels)
}

func (l *Layer) fill(rows [][]arrow) {
	var all uint64
	for _, row := range rows {
		for _, a := range row {
			all |= a.edge
		}
	}
	edges := &table.Ints{Width: bits.Len64(all)}
	full := make([]uint64, l.Symbols)
	for _, row := range rows {
		clear(full)
		for _, a := range row {
			symbol := a.label
			if l.HasSymbols() {
				symbol = int(l.SymbolOf.At(a.label)) - 1
			}
			full[symbol] = a.edge
		}
		edges.AppendAll(full)
	}
	l.Edges = edges
}
