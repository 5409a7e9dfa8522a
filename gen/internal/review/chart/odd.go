package chart

import (
	"math"
	"slices"

	"example.com/answertable/gen/internal/review/summary"
	"example.com/answertable/gen/internal/table"
)

// An odd value is drawn apart from the numbers, in a slot and a colour of its own. Floats have three that are not
// finite, and integers may have labels.
type oddities []string // the name of each slot

const oddSlots = 3

var notFinite = oddities{"NaN", "+Inf", "-Inf"}

// odditiesOf takes one field in either version, or nil.
func odditiesOf(versions ...*summary.Field) (labels oddities) {
	for _, f := range versions {
		if f == nil {
			continue
		}
		if f.Type.Kind.IsFloat() {
			return notFinite
		}
		for _, label := range f.Labels() {
			if !slices.Contains(labels, label.Name) {
				labels = append(labels, label.Name)
			}
		}
	}
	if len(labels) > oddSlots {
		return append(labels[:oddSlots-1], "other labels")
	}
	return labels
}

// slotOf returns that of a number of some type, or -1 if it is not odd.
func (o oddities) slotOf(t *table.Type, x float64) int {
	switch {
	case o == nil:
	case math.IsNaN(x):
		return 0
	case math.IsInf(x, 1):
		return 1
	case math.IsInf(x, -1):
		return 2
	case !o.areLabels():
	default:
		for _, label := range t.Constants() {
			if summary.NumberOf(t.Kind, label.Word) != x {
				continue
			}
			if slot := slices.Index(o, label.Name); slot >= 0 {
				return slot
			}
			return len(o) - 1
		}
	}
	return -1
}

func (o oddities) areLabels() bool { return !slices.Equal(o, notFinite) }
