package spans

import (
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/table"
)

// inRows is the store that has a row for each span.
type inRows struct {
	common
	answers *table.Values
}

// InRows returns the domain of a table of spans, for rows to store.
func InRows(t *table.Table) lookup.Domain {
	return inRows{common: common{t.Spans()}, answers: t.Answers}
}

func (s inRows) Entries() lookup.Entries {
	return lookup.Entries{
		Count:   s.spans.Len(),
		Keys:    []*table.Values{s.spans.Inputs[0], s.spans.Lasts},
		Answers: s.answers,
		Loads:   loadsFor(s.spans.Len()),
	}
}

func (inRows) Describe(h *header.Writer, schema table.Schema) { describeInput(h, schema) }

// Count is no literal, so that a new span leaves its line alone.
func (inRows) Count(w codeWriter) code { return w.Fill(`len(_rows)`, nil) }

const (
	findRow = `
func $name(key $T) int {
	$takeDistance
	i := 0
	$search
	if key < $first || key > $last {
		return -1
	}
	return i
}`
	findNoRow = `
func $name($T) int {
	return -1
}`
)

func (s inRows) Locate(w codeWriter, miss code) lookup.Location {
	return w.LocateByFind(findDoes, miss, func(w codeWriter, name code) code {
		parts := holes{"name": name, "T": w.Type(w.Inputs[0].Type)}
		if s.spans.Len() == 0 {
			return w.Fill(findNoRow, parts)
		}
		i := gocode.Variable(w.Local("i"))
		startAt := func(row gocode.Operand) code { return distanceOf(w, w.StoredKey(0, row)) }
		parts["takeDistance"] = takeDistance(w, s.spans.Len())
		parts["search"] = search(w, i.Code, w.Local("distance"), s.spans.Len(), startAt)
		parts["first"] = w.StoredKey(0, i)
		parts["last"] = w.StoredKey(1, i)
		return w.Fill(findRow, parts)
	})
}

const eachRow = `
for i := range _rows {
	$visit
}`

func (inRows) Each(w codeWriter, visit lookup.Visit) code {
	i := gocode.Variable(w.Local("i"))
	return w.Fill(eachRow, holes{"visit": visit(i, []code{w.StoredKey(0, i), w.StoredKey(1, i)})})
}
