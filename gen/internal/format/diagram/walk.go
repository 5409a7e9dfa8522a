package diagram

import (
	"errors"
	"fmt"
	"slices"

	"example.com/answertable/gen/internal/table"
)

var errDamaged = errors.New("its diagram of keys is damaged")

// Count returns the number of the keys, of which a small diagram can have very many. It checks the edges
// and the symbols, so that [Diagram.Each] is safe.
func (d Diagram) Count() (int, error) {
	var below []int32 // the keys of each target; nil for the ends
	for _, l := range slices.Backward(d) {
		if len(l.labels()) != l.Symbols {
			return 0, errDamaged
		}
		var keys []int32
		for node := range l.Nodes {
			count := 0
			for symbol := range l.Symbols {
				edge := l.Edges.At(node*l.Symbols + symbol)
				switch target := l.target(edge); {
				case edge == 0:
				case target < 0 || target >= l.Targets:
					return 0, errDamaged
				case below == nil:
					count++
				default:
					count += int(below[target])
				}
				if count > table.MaxEntries {
					return 0, fmt.Errorf("its diagram has more keys than the limit of %d", table.MaxEntries)
				}
			}
			if count == 0 {
				return 0, errDamaged
			}
			keys = append(keys, int32(count))
		}
		below = keys
	}
	return int(below[0]), nil
}

func (l Layer) target(edge uint64) int { return int(edge&(1<<l.TargetBits()-1)) - 1 }

// labels lists that of each symbol. It is nil unless they are numbered in ascending order.
func (l Layer) labels() (labels []int) {
	for label := range l.Labels() {
		switch {
		case !l.HasSymbols() || l.SymbolOf.At(label) == uint64(len(labels)+1):
			labels = append(labels, label)
		case l.SymbolOf.At(label) != 0:
			return nil
		}
	}
	return labels
}

// Each visits the words of each key, in ascending order, and its entry. It takes the number of those words.
func (d Diagram) Each(words int, visit func(key []uint64, entry uint64)) {
	// A node is gone through once for each start that leads to it, so its empty edges are dropped first.
	rows := make([]map[int][]arrow, len(d))
	labels := make([][]int, len(d))
	for n, l := range d {
		rows[n] = map[int][]arrow{}
		labels[n] = l.labels()
	}
	key := make([]uint64, words)
	var walk func(n, node int, added uint64)
	walk = func(n, node int, added uint64) {
		if n == len(d) {
			visit(key, added+uint64(node))
			return
		}
		l := &d[n]
		row := rows[n][node]
		if row == nil {
			row = l.row(node, labels[n])
			rows[n][node] = row
		}
		for _, a := range row {
			key[l.Word] += uint64(a.label) << l.Shift
			walk(n+1, l.target(a.edge), added+a.edge>>l.TargetBits())
			key[l.Word] -= uint64(a.label) << l.Shift
		}
	}
	walk(0, 0, 0)
}

func (l Layer) row(node int, labels []int) (row []arrow) {
	for symbol, label := range labels {
		if edge := l.Edges.At(node*l.Symbols + symbol); edge != 0 {
			row = append(row, arrow{label: label, edge: edge})
		}
	}
	return row
}
