package keyed

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/format/diagram"
	"example.com/answertable/gen/internal/format/encoding"
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/table"
)

// layered is the store that has the squeezed keys as the paths of a diagram.
type layered struct {
	*squeeze
	layers  diagram.Diagram
	count   int // of the keys
	entries lookup.Entries
}

func newLayered(s *squeeze, layers diagram.Diagram, entries lookup.Entries, count int) *layered {
	entries.Guides = guidesOf(layers)
	return &layered{squeeze: s, layers: layers, count: count, entries: entries}
}

func symbolsPath(layer int) string { return "symbols" + strconv.Itoa(layer) }

func edgesPath(layer int) string { return "edges" + strconv.Itoa(layer) }

// guidesOf lists the columns of a diagram.
func guidesOf(layers diagram.Diagram) (guides []lookup.Guide) {
	for n, l := range layers {
		if l.HasSymbols() {
			guides = append(guides, lookup.Guide{
				Path: symbolsPath(n), What: fmt.Sprint("0, or 1 more than its symbol in layer ", n, ","), Unit: "label",
				Kind: table.Uint16, Count: l.Labels(), Values: l.SymbolOf,
			})
		}
		guides = append(guides, lookup.Guide{
			Path: edgesPath(n), What: fmt.Sprint("0, or the way on from layer ", n, ","), Unit: "edge",
			Kind: table.Uint64, Count: l.Nodes * l.Symbols, Values: l.Edges, Shape: encoding.Shape{IsSnug: true},
		})
	}
	return guides
}

func (s *layered) Entries() lookup.Entries { return s.entries }

func (s *layered) Remarks(*table.Table) []string { return []string{"keys in a diagram"} }

func (s *layered) describe(h *header.Writer) {
	h.Add("slots", strconv.Itoa(s.entries.Count))
	s.squeeze.describe(h)
	s.layers.Describe(h)
}

func (s *layered) Count(codeWriter) code { return gocode.Int(s.count) }

// read is the code for one integer of a guide.
func (s *layered) read(w codeWriter, path string, index gocode.Operand) code {
	return w.StoredKey(slices.IndexFunc(s.entries.Guides, func(g lookup.Guide) bool { return g.Path == path }), index)
}

func edgeVariable(w codeWriter, layer int) code { return w.Local("edge" + strconv.Itoa(layer)) }

// target is the node or the end that the edge of a layer leads to.
func (s *layered) target(w codeWriter, layer int) gocode.Operand {
	edge := gocode.Variable(edgeVariable(w, layer))
	if s.adds(layer) {
		edge = bitsOf(edge.Code, 0, s.layers[layer].TargetBits())
	}
	return gocode.Primary(gocode.Call(jen.Int(), edge.Code)).With("-", 1)
}

// adds reports whether any edge of a layer adds to the entry.
func (s *layered) adds(layer int) bool {
	l := s.layers[layer]
	return table.Extremes(l.Edges, table.Uint64).Max>>l.TargetBits() > 0
}

const takeEdge = `
$edge := $read
if $edge == 0 {
	$leave
}`

// takeEdge declares the edge of a layer, and leaves if there is none for a symbol.
func (s *layered) takeEdge(w codeWriter, layer int, symbol gocode.Operand, leave code) code {
	index := symbol
	if l := s.layers[layer]; l.Nodes > 1 {
		index = gocode.Sum(s.target(w, layer-1).Times(l.Symbols), symbol)
	}
	parts := holes{"edge": edgeVariable(w, layer), "read": s.read(w, edgesPath(layer), index), "leave": leave}
	return w.Fill(takeEdge, parts)
}

// entry is that of a key, once all its edges are taken.
func (s *layered) entry(w codeWriter) gocode.Operand {
	var terms []gocode.Operand
	for n, l := range s.layers {
		if s.adds(n) {
			added := bitsOf(edgeVariable(w, n), l.TargetBits(), 64)
			terms = append(terms, gocode.Primary(gocode.Call(jen.Int(), added.Code)))
		}
	}
	if last := len(s.layers) - 1; s.layers[last].Targets > 1 {
		terms = append(terms, s.target(w, last))
	}
	return gocode.Sum(terms...)
}

const findByLayersFunc = `
func $name($params) int {
	$squeeze
	$steps
	return $entry
}`

const takeSymbol = `
$symbol := int($read)
if $symbol == 0 {
	return -1
}`

func (s *layered) Locate(w codeWriter, miss code) lookup.Location {
	const how = "A few bits of the key choose an edge in each layer of a diagram"
	return locateByFind(w, how, miss, func(w codeWriter, keys []code, name code) code {
		none := jen.Return(jen.Lit(-1))
		var steps []code
		for n, l := range s.layers {
			label := bitsOf(s.wordVariables(w)[l.Word], l.Shift, l.Bits)
			symbol := gocode.Converted(label)
			if l.HasSymbols() {
				variable := w.Local("symbol" + strconv.Itoa(n))
				read := s.read(w, symbolsPath(n), symbol)
				steps = append(steps, w.Fill(takeSymbol, holes{"symbol": variable, "read": read}))
				symbol = gocode.Variable(variable).With("-", 1)
			}
			steps = append(steps, s.takeEdge(w, n, symbol, none))
		}
		return w.Fill(findByLayersFunc, holes{
			"name":    name,
			"params":  gocode.List(w.WithInputTypes(keys)...),
			"squeeze": s.declareWordsOrMiss(w, keys, none),
			"steps":   gocode.Lines(steps...),
			"entry":   s.entry(w).Code,
		})
	})
}

const listLabels = `
var $labels []int
for label := 0; label < $count; label++ {
	if $symbol != 0 {
		$labels = append($labels, label)
	}
}`

const eachSymbol = `
for $symbol, $label := range $labels {
	$takeEdge
	$inner
}`

const eachLabel = `
for $label := 0; $label < $count; $label++ {
	$takeEdge
	$inner
}`

// Each has a loop for each layer, one inside another.
func (s *layered) Each(w codeWriter, visit lookup.Visit) code {
	var lists []code
	loops := s.visitPath(w, visit)
	for n, l := range slices.Backward(s.layers) {
		label := labelVariable(w, n)
		count := gocode.Int(l.Labels())
		if !l.HasSymbols() {
			take := s.takeEdge(w, n, gocode.Variable(label), jen.Continue())
			loops = w.Fill(eachLabel, holes{"label": label, "count": count, "takeEdge": take, "inner": loops})
			continue
		}
		labels, symbol := w.Local("labels"+strconv.Itoa(n)), w.Local("symbol"+strconv.Itoa(n))
		symbolOfLabel := s.read(w, symbolsPath(n), gocode.Variable(w.Local("label")))
		list := w.Fill(listLabels, holes{"labels": labels, "count": count, "symbol": symbolOfLabel})
		lists = slices.Insert(lists, 0, list)
		take := s.takeEdge(w, n, gocode.Variable(symbol), jen.Continue())
		parts := holes{"symbol": symbol, "label": label, "labels": labels, "takeEdge": take, "inner": loops}
		loops = w.Fill(eachSymbol, parts)
	}
	return gocode.Lines(append(lists, loops)...)
}

func labelVariable(w codeWriter, layer int) code { return w.Local("label" + strconv.Itoa(layer)) }

// visitPath is the body of the innermost loop, which puts the labels together.
func (s *layered) visitPath(w codeWriter, visit lookup.Visit) code {
	labels := make([][]code, s.words)
	for n, l := range s.layers {
		label := gocode.Primary(gocode.Call(jen.Uint64(), labelVariable(w, n)))
		labels[l.Word] = append(labels[l.Word], shifted(label, l.Shift))
	}
	var lines, inputs []code
	words := s.wordVariables(w)
	for n, word := range words {
		lines = append(lines, gocode.Join(":=", word, union(labels[n])))
	}
	for input := range w.Inputs {
		inputs = append(inputs, s.inputFrom(w, input, words))
	}
	return gocode.Lines(append(lines, visit(s.entry(w), inputs))...)
}
