package spans

import (
	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/table"
)

// common is what the two stores share.
type common struct{ spans *table.Spans }

func (c common) Covers(inputs []table.Input) string { return c.spans.Describe(inputs) }

func (common) Declare(codeWriter) {}

func (common) Remarks(*table.Table) []string { return nil }

func describeInput(h *header.Writer, schema table.Schema) {
	h.NeedsFormat(6)
	h.Add("spans", schema.Inputs[0].Name+" "+schema.Inputs[0].Type.String())
}

// distanceOf turns a value of the input's type into a uint64: its distance from the least of that type.
func distanceOf(w codeWriter, value code) code {
	return gocode.Join("+", gocode.Call(jen.Uint64(), value), distanceOfZero(w))
}

// distanceOfZero is nil for an unsigned input.
func distanceOfZero(w codeWriter) code {
	kind := w.Inputs[0].Type.Kind
	if !kind.IsSigned() {
		return nil
	}
	return gocode.Join("<<", gocode.Int(1), gocode.Int(kind.Bits()-1))
}

// takeDistance declares that of the variable key, unless a search among count starts has no use for it.
func takeDistance(w codeWriter, count int) code {
	if count < 2 {
		return nil
	}
	return w.Fill(`distance := $value`, holes{"value": distanceOf(w, w.Local("key"))})
}

// A round is one step of a search. It compares some starts that are evenly apart, all at once.
type round struct{ probes, apart int }

// roundsFor lists those that find one of count starts. With three probes, a round does the work of two halvings
// in the time of little more than one.
func roundsFor(count int) (rounds []round) {
	for left := count; left > 1; {
		r := round{probes: 1, apart: left / 2}
		if left >= 8 || left == 4 {
			r = round{probes: 3, apart: left / 4}
		}
		rounds = append(rounds, r)
		left -= r.probes * r.apart
	}
	return rounds
}

// loadsFor counts the probes of those.
func loadsFor(count int) (loads int) {
	for _, r := range roundsFor(count) {
		loads += r.probes
	}
	return loads
}

// These add apart if a start is at most some distance. The first saves an instruction, but could overflow for an
// input of 64 bits. The second cannot, since only the start that is never probed may be 0.
const (
	narrowProbe = `_ifBelow($start, $distance+1, $apart)`
	wideProbe   = `_ifBelow($start-1, $distance, $apart)`
)

// probe is one of those.
func probe(w codeWriter, start, distance code, apart int) code {
	template := narrowProbe
	if w.Inputs[0].Type.Kind.Bits() == 64 {
		template = wideProbe
	}
	return w.Fill(template, holes{"start": start, "distance": distance, "apart": gocode.Int(apart)})
}

// search moves the variable i from 0 to the last of count starts that is at most some distance. It stays at 0 if there
// is none. startAt gives the start with a number.
func search(w codeWriter, i, distance code, count int, startAt func(gocode.Operand) code) code {
	var steps []code
	for _, r := range roundsFor(count) {
		var terms []code
		for n := 1; n <= r.probes; n++ {
			start := startAt(gocode.Arithmetic(gocode.Join("+", i, gocode.Int(n*r.apart))))
			term := probe(w, start, distance, r.apart)
			if n > 1 {
				term = jen.Line().Add(term)
			}
			terms = append(terms, term)
		}
		steps = append(steps, gocode.Join("+=", i, gocode.Join("+", terms...)))
	}
	return gocode.Lines(steps...)
}

// findDoes is the comment of either store's function.
const findDoes = "returns the number of the answer for an input, or -1"
