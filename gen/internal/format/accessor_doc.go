package format

import (
	"fmt"
	"strings"

	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// lookupDoc is the accessor's doc comment: the user's, or else one that tells where
// the answers come from, and what happens outside the inputs.
func (w apiWriter) lookupDoc(at lookup.Location) string {
	if w.options.Doc != "" {
		return w.options.Doc
	}
	origin := strings.TrimPrefix(w.options.Code.Qualifier+"."+w.options.Code.Ident, ".")
	doc := fmt.Sprintf("%s returns the precomputed answer of %s", w.Name, origin)
	if w.Origin.IsFrozen() {
		doc = fmt.Sprintf("%s looks its input up in a frozen copy of %s", w.Name, origin)
	} else if len(w.Inputs) > 0 {
		doc += "\nfor " + w.domain.Covers(w.Inputs)
	}
	if w.IgnoreCase {
		doc += ",\nin any ASCII letter case"
	}
	doc += "."
	if w.Answer.HasSlices() && !w.NoCopy {
		doc += " The answer is the caller's own copy."
	}
	if at.AlwaysFound {
		return doc
	}
	otherwise := map[table.Outside]string{
		table.OutsidePanic:  "panics.",
		table.OutsideZero:   "returns the zero value.",
		table.OutsideOK:     "reports false.",
		table.OutsideError:  "returns [" + naming.Err(w.Name) + "].",
		table.OutsideSolver: "calls " + origin + ".",
	}
	return doc + "\nFor other inputs it " + otherwise[w.Outside]
}

// sharingDoc ends the doc comment of a function that hands out the table's own memory.
func (w apiWriter) sharingDoc() string {
	switch {
	case w.ByPointer:
		return "\n\nAn answer points into the table. The caller must not write through it."
	case w.SharesMemory():
		return "\n\nAn answer's slices are the table's own. The caller must not write to them."
	}
	return ""
}
