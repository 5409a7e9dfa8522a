package diagram

import (
	"maps"
	"math/bits"
	"slices"

	"example.com/answertable/gen/internal/table"
)

// The nodes that follow some bits are the same however those bits are cut into layers. So one survey, a
// bit at a time, tells the size of every diagram.

// A Plan is a way to cut keys into layers.
type Plan struct {
	Bits  []int // of each
	Bytes int64 // about what its diagram takes
	Loads int   // one for each layer, and one more for each that has symbols
	// IsBare is for a plan in which no layer has symbols, even where they would pay.
	IsBare bool
	ends   Ends
}

// HasRanks reports whether a key's entry is its rank, and not the number of its end.
func (p Plan) HasRanks() bool { return p.ends.Of == nil }

// Plans returns the smallest for each number of layers, from the fewest on, whose bytes are within most. The bare
// ones follow the others.
func (k *Keys) Plans(ends Ends, most int64) []Plan {
	cuts := k.survey(ends, most)
	if cuts == nil {
		return nil
	}
	plans := k.plansFrom(Plan{ends: ends}, cuts, most)
	return append(plans, k.plansFrom(Plan{IsBare: true, ends: ends}, cuts, most)...)
}

// plansFrom adds layers to an empty plan.
func (k *Keys) plansFrom(empty Plan, cuts []cut, most int64) (plans []Plan) {
	reached := map[int]Plan{0: empty} // the best for the bits up to each cut
	for range maxLayers {
		further := map[int]Plan{}
		for _, start := range slices.Sorted(maps.Keys(reached)) {
			for count := 1; count <= maxLabelBits && k.widths.span(start, count).Shift >= 0; count++ {
				plan := k.withLayer(reached[start], cuts, start, count)
				if best, ok := further[start+count]; plan.Bytes <= most && (!ok || plan.Bytes < best.Bytes) {
					plan.Bits = append(slices.Clip(plan.Bits), count)
					further[start+count] = plan
				}
			}
		}
		if plan, ok := further[k.widths.bits()]; ok {
			plans = append(plans, plan)
		}
		reached = further
	}
	return plans
}

// A cut is what follows some number of bits.
type cut struct {
	nodes   int
	addBits int // that a rank takes among the keys of one node
}

// survey returns a cut for each number of bits. It gives up, with nil, once a diagram looks sure to take
// over most bytes.
func (k *Keys) survey(ends Ends, most int64) []cut {
	total := k.widths.bits()
	if total > maxLayers*maxLabelBits {
		return nil
	}
	cuts := make([]cut, total+1)
	cuts[total].nodes = max(1, ends.Count)
	level := k.lastLevel(ends)
	var spent int64 // bits, if each layer took one bit. Wider layers seldom take under half of that.
	for start := total - 1; start >= 0; start-- {
		mostKeys := k.shorten(&level, start)
		cuts[start].nodes = countDistinct(level.nodes)
		if ends.Of == nil {
			cuts[start].addBits = bits.Len(uint(mostKeys - 1))
		}
		spent += 2 * int64(cuts[start].nodes) * int64(bits.Len(uint(cuts[start+1].nodes)))
		if spent/2 > 8*most {
			return nil
		}
	}
	return cuts
}

// shorten takes a level one bit up, to the keys' first start bits. A node is known by a hash, since a clash can
// only make a plan worse. It returns the most keys that have one start.
func (k *Keys) shorten(l *level, start int) (mostKeys int) {
	span := k.widths.span(start, 1)
	kept := 0
	for i, first := range l.firsts {
		hash := uint32(table.Mix(uint64(l.nodes[i]), uint64(k.label(first, span))) >> 32)
		if kept > 0 && int(k.shared[first]) >= start {
			l.nodes[kept-1] += hash
			continue
		}
		mostKeys = max(mostKeys, int(first-l.firsts[max(0, kept-1)]))
		l.firsts[kept] = first
		l.nodes[kept] = hash
		kept++
	}
	l.keep(kept)
	return max(mostKeys, len(k.shared)-int(l.firsts[kept-1]))
}

// countDistinct is exact for a few hashes. Of many, it counts those that end in some zero bits.
func countDistinct(hashes []uint32) int {
	const mostKept = 1 << 11
	kept := map[uint32]bool{}
	var recent [1 << 12]uint32 // spares the map most repeats
	var zeros uint32           // a mask
	for _, hash := range hashes {
		if hash&zeros != 0 || recent[hash>>20] == hash {
			continue
		}
		recent[hash>>20] = hash
		kept[hash] = true
		if len(kept) > mostKept {
			zeros = zeros<<1 | 1
			maps.DeleteFunc(kept, func(hash uint32, _ bool) bool { return hash&zeros != 0 })
		}
	}
	return max(1, len(kept)<<bits.Len32(zeros))
}

// withLayer adds the bytes and the loads of a layer to a plan.
func (k *Keys) withLayer(plan Plan, cuts []cut, start, count int) Plan {
	nodes, labels := cuts[start].nodes, 1<<count
	edgeBits := int64(bits.Len(uint(cuts[start+count].nodes)) + cuts[start].addBits)
	symbols := k.alphabet(start, count)
	if plan.IsBare || !symbolsPay(nodes, symbols, labels) {
		plan.Bytes += int64(nodes) * int64(labels) * edgeBits / 8
		plan.Loads++
	} else {
		plan.Bytes += (int64(nodes)*int64(symbols)*edgeBits + int64(labels*bits.Len(uint(symbols)))) / 8
		plan.Loads += 2
	}
	return plan
}

// alphabet counts the labels that occur in count bits, from bit start on.
func (k *Keys) alphabet(start, count int) int {
	if k.alphabets == nil {
		k.alphabets = make([][]int, k.widths.bits())
	}
	if k.alphabets[start] == nil {
		k.alphabets[start] = k.alphabetsFrom(start)
	}
	return k.alphabets[start][count]
}

func (k *Keys) alphabetsFrom(start int) []int {
	widest := k.widths.span(start, min(maxLabelBits, k.widths.span(start, 0).Shift))
	occurs := make([]bool, widest.Labels())
	for _, word := range k.words[widest.Word] {
		occurs[word>>widest.Shift&uint64(len(occurs)-1)] = true
	}
	counts := make([]int, widest.Bits+1)
	for count := range counts {
		for labels := range slices.Chunk(occurs, len(occurs)>>count) {
			if slices.Contains(labels, true) {
				counts[count]++
			}
		}
	}
	return counts
}
