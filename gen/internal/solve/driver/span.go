//go:build go1.21

package driver

import "reflect"

// A Span tells what the parts of a list's element stand for. Parts are numbered from 0, without blank fields.
type Span struct {
	First, Last  int // Last is NoPart if an element reaches to the start of the next
	ExcludesLast bool
	Answer       int // NoPart if an element has only its ends, and WholeElement if it has several other parts
}

// These stand in place of a part's number.
const (
	NoPart       = -1
	WholeElement = -2
)

// spanChecks returns a function that goes through the elements in order. The verifier is given both ends of each,
// as far as the element tells them.
func (f *freezer) spanChecks() func() *Failure {
	elements := copyOf(f.source)
	return func() *Failure {
		for i := 0; i < elements.Len(); i++ {
			element := elements.Index(i)
			if isNilPointer(element) {
				return f.check(i, nil, element)
			}
			ends, answer := f.table.Span.read(reflect.Indirect(element))
			for _, end := range ends {
				if failure := f.check(i, []reflect.Value{end}, answer); failure != nil {
					return failure
				}
			}
		}
		return nil
	}
}

// read returns an element's answer, and the first and the last input that it names. An empty one has neither.
func (s *Span) read(element reflect.Value) (ends []reflect.Value, answer reflect.Value) {
	parts := Level{IsSpread: true}.inputsOf(element)
	switch s.Answer {
	case NoPart:
		answer = reflect.ValueOf(true)
	case WholeElement:
		answer = element
	default:
		answer = parts[s.Answer]
	}

	first := parts[s.First]
	if s.Last == NoPart {
		return []reflect.Value{first}, answer
	}
	last := copyOf(parts[s.Last])
	if s.ExcludesLast && wordOf(last) == wordOf(first) {
		return nil, answer
	}
	if s.ExcludesLast {
		setWord(last, wordOf(last)-1)
	}
	return []reflect.Value{first, last}, answer
}
