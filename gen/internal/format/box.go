package format

import (
	"fmt"
	"regexp"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/format/array"
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/table"
)

// A box is the domain of ranges. Position gives an entry's inputs, so only the
// ends are stored:
//
//	// input: n int 2..18
type box struct {
	table.Box
	array *array.Array
}

// plainBox has the answers as they come. They are nil in a stub.
func plainBox(ranges table.Box, inputs []table.Input, answers *table.Values) box {
	names := make([]string, len(inputs))
	for i, in := range inputs {
		names[i] = in.Name
	}
	return box{Box: ranges, array: array.Plain(answers, ranges.Lengths(), names)}
}

func (b box) Entries() lookup.Entries { return b.array.Entries() }

func (b box) Remarks(t *table.Table) []string { return b.array.Remarks(t.Call) }

func (b box) Describe(h *header.Writer, schema table.Schema) {
	if len(b.Box) == 0 {
		h.NeedsFormat(2)
	}
	if b.Len() > table.MaxEntries {
		h.NeedsFormat(4)
	}
	for i, in := range schema.Inputs {
		h.Add("input", in.Name+" "+in.Type.String()+" "+b.Box[i].String())
	}
	b.array.Describe(h)
}

var inputLine = regexp.MustCompile(`^(\S+) (.+) (-?\w+\.\.-?\w+)$`)

func (h *headerReader) readBox() (lookup.DomainReader, error) {
	b := box{Box: table.Box{}}
	for value := range h.TakeAll("input") {
		match := inputLine.FindStringSubmatch(value)
		if match == nil {
			return nil, header.Malformed("input")
		}
		t, err := h.types.AddInput(&h.Schema, match[1], match[2])
		if err != nil {
			return nil, err
		}
		r, ok := table.ParseRange(t.Kind, match[3])
		if !ok {
			return nil, header.Malformed("input")
		}
		b.Box = append(b.Box, r)
	}
	err := table.CheckEntries(b.Box.Entries())
	if err == nil {
		b.array, err = array.Read(h.Reader, b.Lengths())
	}
	return b, err
}

func (b box) Stored() ([]*table.Type, int) { return nil, b.array.Count() }

func (box) Guides() []lookup.Guide { return nil }

func (b box) Finish(e lookup.Entries) (table.Domain, *table.Values, error) {
	answers, err := b.array.Restore(e.Answers)
	return b.Box, answers, err
}

// stride is how far apart two entries are whose input differs by one.
func (b box) stride(input int) int { return b.Box[input+1:].Len() }

func (b box) Covers(inputs []table.Input) string { return b.Box.Describe(inputs) }

// Declare adds the range constants.
func (b box) Declare(w codeWriter) {
	var bounds []code
	for _, d := range w.Declarations() {
		if d.Role.IsBound() {
			bounds = append(bounds, jen.Id(d.Name).Op("=").Add(b.boundValue(d)))
		}
	}
	if bounds != nil {
		doc := fmt.Sprintf("The inputs that [%s] covers, both ends included.", w.Name)
		w.Declare(doc, jen.Const().Defs(bounds...))
	}
}

// bound is a range constant, or its value in a table that has none.
func (b box) bound(w codeWriter, role table.Role, input int) code {
	for _, d := range w.Declarations() {
		if d.Role == role && d.Input == input {
			return gocode.Name(d.Name)
		}
	}
	return b.boundValue(table.Declaration{Role: role, Input: input})
}

func (b box) boundValue(d table.Declaration) code {
	return gocode.Word(b.Box[d.Input].Kind, d.Bound(b.Box))
}

func (b box) Count(codeWriter) code { return gocode.Int(b.Len()) }

// eachIndex does not range over an int, which would need Go 1.22.
const eachIndex = `
for i := 0; i < $count; i++ {
	$visit
}`

// Each serves a frozen slice or array.
func (b box) Each(w codeWriter, visit lookup.Visit) code {
	i := gocode.Variable(w.Local("i"))
	inputs := make([]code, len(b.Box))
	indexes := make([]gocode.Operand, len(b.Box))
	for n, r := range b.Box {
		index := i.Code
		if b.stride(n) > 1 {
			index = gocode.Join("/", index, gocode.Int(b.stride(n)))
		}
		if n > 0 {
			index = gocode.Join("%", index, gocode.Int(r.Count()))
		}
		indexes[n] = gocode.Arithmetic(index)
		inputs[n] = w.FromInteger(w.Inputs[n].Type, table.Int, index)
		if r.Min != 0 {
			inputs[n] = b.bound(w, table.MinRole, n)
		}
		if r.Min != 0 && r.Count() > 1 {
			inputs[n] = gocode.Join("+", inputs[n], w.FromInteger(w.Inputs[n].Type, table.Int, index))
		}
	}
	return w.Fill(eachIndex, holes{"count": b.Count(w), "visit": visit(b.placeOf(w, i, indexes), inputs)})
}

// placeOf is where an entry is stored, given its number and its indexes.
func (b box) placeOf(w codeWriter, entry gocode.Operand, indexes []gocode.Operand) gocode.Operand {
	if b.array.IsPlain() {
		return entry
	}
	return b.array.Place(w, indexes)
}

// Locate tests each input on its own, and adds up their offsets:
//
//	if n < TMinN || n > TMaxN || k > TMaxK { ... }
//	... (n-TMinN)*35 + int(k)
func (b box) Locate(w codeWriter, miss code) lookup.Location {
	var outside []code
	offsets := make([]gocode.Operand, len(b.Box))
	for i, r := range b.Box {
		outside = append(outside, b.outside(w, i)...)
		if r.Count() > 1 || r.Kind != table.Bool {
			offsets[i] = b.offset(w, i)
		}
	}
	entry := b.array.Place(w, offsets)
	return lookup.Location{Statements: w.MissIf(outside, miss), Entry: entry, AlwaysFound: outside == nil}
}

// outside lists the conditions under which a parameter is out of its range.
func (b box) outside(w codeWriter, input int) []code {
	r := b.Box[input]
	parts := holes{
		"param": w.Params()[input],
		"min":   b.bound(w, table.MinRole, input),
		"max":   b.bound(w, table.MaxRole, input),
	}
	least, greatest := r.Kind.Limits()
	if r.Kind == table.Bool && r.Count() == 1 {
		other := map[uint64]string{0: `$param`, 1: `!$param`}[r.Min]
		return []code{w.Fill(other, parts)}
	}
	var conditions []code
	if r.Min != least {
		conditions = append(conditions, w.Fill(`$param < $min`, parts))
	}
	if r.Max != greatest {
		conditions = append(conditions, w.Fill(`$param > $max`, parts))
	}
	return conditions
}

// offset is a parameter's distance from its minimum, as an int.
func (b box) offset(w codeWriter, input int) gocode.Operand {
	r := b.Box[input]
	param := w.Params()[input]
	parts := holes{"param": param, "min": b.bound(w, table.MinRole, input)}
	isInt := r.Kind == table.Int && w.Inputs[input].Type.Name == nil
	switch {
	case r.Kind == table.Bool:
		return gocode.Primary(w.Bit(w.Inputs[input].Type, param))
	case r.Min == 0 && isInt:
		return gocode.Variable(param)
	case r.Min == 0:
		return gocode.Converted(gocode.Variable(param))
	case isInt:
		return gocode.Arithmetic(w.Fill(`$param - $min`, parts))
	case r.Kind.Bits() <= 16: // the distance may not fit the type
		return gocode.Arithmetic(w.Fill(`int($param) - $min`, parts))
	default: // the parameter may not fit an int
		return gocode.Converted(gocode.Arithmetic(w.Fill(`$param - $min`, parts)))
	}
}
