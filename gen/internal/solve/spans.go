package solve

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/answertable/gen/internal/inspect/planning"
	"example.com/answertable/gen/internal/inspect/signature"
	"example.com/answertable/gen/internal/table"
)

// loadSpans is loadFrozen for a list of spans.
func (j *job) loadSpans(s *spool) (*table.Table, error) {
	list, err := j.loadElements(s)
	if err != nil {
		return nil, err
	}
	ranges, err := list.ranges()
	if err != nil {
		return nil, err
	}
	spans, err := list.join(ranges)
	if err != nil {
		return nil, err
	}
	domain, answers, err := spans.Finish()
	frozen := &table.Table{Schema: j.task.Schema, Domain: domain, Answers: answers}
	return frozen, err
}

// elements are those of a list of spans, as its source has them.
type elements struct {
	*planning.Plan
	values, answers *table.Values
	count           int
}

func (j *job) loadElements(s *spool) (elements, error) {
	values, err := s.collect()
	if err != nil {
		return elements{}, err
	}
	list := elements{Plan: j.task.Plan, values: values, count: s.Count()}
	answers := table.NewBuilder(list.Answer)
	for i := range list.count {
		switch list.Span.Answer {
		case signature.NoPart:
			answers.Words.Append(1)
		case signature.WholeElement:
			answers.Append(values.At(i))
		default:
			answers.Append(values.At(i).Part(list.Span.Answer))
		}
	}
	list.answers = answers.Values()
	return list, nil
}

// spell names an element and shows it, as in `blocks[2] = {From: 1, To: 5, Code: "DE"}`.
func (e elements) spell(i int32) string {
	return fmt.Sprintf("%s[%d] = %.200s", e.Source, i, e.SpellValue(e.values.At(int(i))))
}

// A covered is the inputs of one element.
type covered struct {
	first, last uint64
	element     int32
}

// ranges lists what the elements cover, in the order of their starts. It leaves out empty ones.
func (e elements) ranges() ([]covered, error) {
	kind := e.Inputs[0].Type.Kind
	ranges := make([]covered, 0, e.count)
	for i := range e.count {
		r := covered{first: e.values.At(i).Part(e.Span.First).Word(), element: int32(i)}
		if e.Span.Last == signature.NoPart {
			ranges = append(ranges, r)
			continue
		}
		r.last = e.values.At(i).Part(e.Span.Last).Word()
		switch {
		case kind.Less(r.last, r.first):
			return nil, fmt.Errorf("%s ends before it starts; mend it, or check the order of the ends in span",
				e.spell(r.element))
		case e.Span.ExcludesLast && r.last == r.first:
			continue
		case e.Span.ExcludesLast:
			r.last--
		}
		ranges = append(ranges, r)
	}

	least, greatest := kind.Limits()
	slices.SortFunc(ranges, func(a, b covered) int {
		return cmp.Or(cmp.Compare(a.first-least, b.first-least), cmp.Compare(a.element, b.element))
	})
	if e.Span.Last == signature.NoPart {
		endAtNextStarts(ranges, greatest)
	}
	return ranges, nil
}

// endAtNextStarts gives ranges their ends. The last has some greatest value.
func endAtNextStarts(ranges []covered, greatest uint64) {
	end := greatest
	for i := len(ranges) - 1; i >= 0; i-- {
		ranges[i].last = end
		if i > 0 && ranges[i-1].first != ranges[i].first {
			end = ranges[i].first - 1
		}
	}
}

// join makes one span of ranges that touch or overlap and have equal answers. It refuses any other overlap.
func (e elements) join(ranges []covered) (*table.SpanList, error) {
	kind := e.Inputs[0].Type.Kind
	spans := table.NewSpanList(e.Inputs[0].Type, e.answers)
	var furthest covered // the range so far that ends last
	for i, r := range ranges {
		overlaps := i > 0 && !kind.Less(furthest.last, r.first)
		switch {
		case !overlaps:
			spans.Join(r.first, r.last, int(r.element))
		case !e.answers.At(int(furthest.element)).Equal(e.answers.At(int(r.element))):
			return nil, e.explainOverlap(furthest, r)
		case kind.Less(furthest.last, r.last):
			spans.Join(furthest.last+1, r.last, int(r.element))
		default:
			continue
		}
		furthest = r
	}
	return spans, nil
}

func (e elements) explainOverlap(earlier, later covered) error {
	given := e.Settings.Span
	remedy := "mend one of them, so that each input has one answer"
	if earlier.last == later.first && given.Last != "" && !given.ExcludesLast {
		remedy = fmt.Sprintf("if a span ends just before its %s, write span = \"%s..<%[1]s\"", given.Last, given.First)
	}
	input := e.Inputs[0].Name + "=" + e.SpellScalar(e.Inputs[0].Type, table.Scalar{Word: later.first})
	return fmt.Errorf("%s and %s give different answers for %s; %s",
		e.spell(earlier.element), e.spell(later.element), input, remedy)
}
