package cli

import (
	"fmt"
	"strings"
	"time"

	"example.com/answertable/gen/internal/generate"
	"example.com/answertable/gen/internal/review/report"
	"example.com/answertable/gen/internal/table"
)

// largeGoFileBytes is where editors, reviews and the compiler begin to slow down.
const largeGoFileBytes = 1 << 20

// largeAnswerBytes is where an answer that is a list is more likely one more dimension.
const largeAnswerBytes = 1 << 10

// summarize is a table's line in the output of generate and check.
func summarize(t *generate.Generated) string {
	entries := report.Count(t.Domain.Len(), "entry", "entries")
	if t.Cached > 0 {
		entries += " (" + report.Count(t.Cached, "cached", "cached") + ")"
	}
	onDisk := 0
	for _, file := range t.Files {
		onDisk += len(file.Content)
	}
	sizes := byteSize(onDisk) + " on disk"
	if t.Bytes >= 0 {
		sizes = byteSize(t.Bytes) + " of data, " + sizes
	}
	summary := fmt.Sprintf("%s: %s, %s, %s, %v", t.Name, entries, t.Layout, sizes, t.Elapsed.Round(time.Millisecond))
	if t.Compiling >= progressDelay && t.Compiling > t.Elapsed/2 {
		summary += fmt.Sprintf(" (%v compiling)", t.Compiling.Round(time.Millisecond))
	}
	if t.Passes > 0 {
		summary += fmt.Sprintf("; circular, in %d passes", t.Passes)
	}
	for _, remark := range t.Remarks {
		summary += "; " + report.Printable(remark)
	}
	if costs := lookupCosts(t); costs != nil {
		summary += "; a lookup " + strings.Join(costs, " and ")
	}
	if t.MayTakeParams && t.Size().Bytes > int64(t.Domain.Len())*largeAnswerBytes {
		summary += `; params, as in params = "i, j", would make each dimension of this list an input`
	}
	if len(t.Files[0].Content) > largeGoFileBytes && t.MayEmbed {
		summary += `; layout = "embedded" would keep the source short`
	}
	return summary
}

// lookupCosts tells what makes a lookup dearer than indexing an array.
func lookupCosts(t *generate.Generated) (costs []string) {
	const inRegisters, smallBytes = 16, 64
	spared := ""
	elem := t.Answer.Elem
	if t.API.Ref {
		spared = " (" + t.API.NameOf(table.RefRole) + " does not)"
	} else if t.API.NameOf(table.AtRole) != "" && !elem.HasSlices() && elem.Sizeof <= smallBytes {
		spared = " (" + t.API.NameOf(table.AtRole) + " does not)"
	}
	allocates := t.Answer.HasSlices() && !t.API.NoCopy
	isSliceHeader := t.Answer.Kind == table.Slice
	switch {
	case allocates:
		costs = append(costs, "allocates"+spared)
	case t.Answer.Sizeof > inRegisters && !isSliceHeader && !t.ByPointer:
		costs = append(costs, "copies "+byteSize(int(t.Answer.Sizeof))+spared)
	}
	if t.Loads > 1 {
		costs = append(costs, fmt.Sprintf("takes %d loads", t.Loads))
	}
	return costs
}

func byteSize(n int) string {
	switch {
	case n < 1<<10:
		return fmt.Sprintf("%d B", n)
	case n < 1<<20:
		return fmt.Sprintf("%.1f KiB", float64(n)/(1<<10))
	default:
		return fmt.Sprintf("%.1f MiB", float64(n)/(1<<20))
	}
}
