package spans

import (
	"errors"
	"fmt"
	"strings"

	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/table"
)

// Read reads the header's lines for spans, and adds their input to a schema.
func Read(h *header.Reader, types *header.Types, schema *table.Schema) (lookup.DomainReader, error) {
	line, _ := h.Take("spans")
	name, spelling, _ := strings.Cut(line, " ")
	input, err := types.AddInput(schema, name, spelling)
	if err != nil {
		return nil, err
	}
	if !input.Kind.IsInteger() {
		return nil, header.Malformed("spans")
	}
	line, isPacked := h.Take("steps")
	if !isPacked {
		return rowsReader{input}, nil
	}

	r := stepsReader{input: input}
	var marking string
	_, err = fmt.Sscanf(line, "%d %d %s %d", &r.steps, &r.perFrame, &marking, &r.answerCount)
	r.isNumbered = marking == numbered
	const maxSteps = 2*table.MaxEntries + 1
	hasSteps := 0 < r.steps && r.steps <= maxSteps && (r.perFrame == 1 || r.perFrame == frameSize)
	hasAnswers := r.isNumbered && 0 <= r.answerCount && r.answerCount <= maxNumbered ||
		marking == marked && r.answerCount == r.steps
	if err != nil || !hasSteps || !hasAnswers {
		return nil, header.Malformed("steps")
	}
	return r, nil
}

type rowsReader struct{ input *table.Type }

func (r rowsReader) Stored() ([]*table.Type, int) {
	return []*table.Type{r.input, r.input}, lookup.AnyCount
}

func (rowsReader) Guides() []lookup.Guide { return nil }

func (r rowsReader) Finish(e lookup.Entries) (table.Domain, *table.Values, error) {
	kind := r.input.Kind
	list := table.NewSpanList(r.input, e.Answers)
	for row := range e.Count {
		first, last := e.Keys[0].At(row).Word(), e.Keys[1].At(row).Word()
		if kind.Less(last, first) || row > 0 && !kind.Less(e.Keys[1].At(row-1).Word(), first) {
			return nil, nil, errDamaged
		}
		list.Add(first, last, row)
	}
	return list.Finish()
}

type stepsReader struct {
	layout
	input *table.Type
}

func (r stepsReader) Stored() ([]*table.Type, int) { return nil, r.answerCount }

func (r stepsReader) Finish(e lookup.Entries) (table.Domain, *table.Values, error) {
	starts, err := r.readStarts(e)
	if err != nil {
		return nil, nil, err
	}
	least, greatest := r.input.Kind.Limits()
	list := table.NewSpanList(r.input, e.Answers)
	for step, start := range starts {
		last := greatest
		if step+1 < len(starts) {
			last = least + starts[step+1] - 1
		}
		switch mark := int(table.Uint16.Wrap(e.Guides[markGuide].Values.At(step))); {
		case mark == 0:
		case !r.isNumbered && mark == 1:
			list.Add(least+start, last, step)
		case r.isNumbered && mark <= r.answerCount:
			list.Add(least+start, last, mark-1)
		default:
			return nil, nil, errors.New("a span leads to no answer")
		}
	}
	return list.Finish()
}

// readStarts returns them as distances from the least input. They rise from 0.
func (r stepsReader) readStarts(e lookup.Entries) (starts []uint64, err error) {
	var distances []byte
	if r.perFrame > 1 {
		if distances, err = e.ReadBlob(distancesBlob); err != nil {
			return nil, err
		}
	}
	least, greatest := r.input.Kind.Limits()
	for step := range r.steps {
		frame := step / r.perFrame
		start := e.Guides[headGuide].Values.At(frame)
		if r.perFrame > 1 {
			start, err = startIn(start, formOf(e.Guides[formGuide].Values.At(frame)), step%frameSize, distances)
		}
		isInOrder := step == 0 && start == 0 || step > 0 && starts[step-1] < start
		if err != nil || !isInOrder || start > greatest-least {
			return nil, errDamaged
		}
		starts = append(starts, start)
	}
	return starts, nil
}
