// Package table is the model in the middle of the generator: a table's inputs,
// the shape of its answers, and the answers themselves, held as columns of
// integers. Solving and decoding both produce it; everything else reads it.
package table

import (
	"iter"
	"slices"
	"strings"
)

// A Layout is the form that answers take in a generated file.
type Layout string

// The layouts. Auto is only ever asked for; it resolves to one of the others.
const (
	Auto     Layout = "auto"
	Rows     Layout = "rows"
	Packed   Layout = "packed"
	Embedded Layout = "embedded"
)

// Optimize is what packing aims for.
type Optimize string

// The goals.
const (
	Balanced Optimize = "balanced"
	Speed    Optimize = "speed"
	Smallest Optimize = "size"
)

// A Status is the type of an accessor's second result.
type Status string

// The second results.
const (
	NoStatus    Status = ""
	BoolStatus  Status = "bool"
	ErrorStatus Status = "error"
)

// A Schema is all that is known of a table before it is solved.
type Schema struct {
	Name   string
	Inputs []Input
	Answer *Type
	// ByPointer makes the accessor return a pointer to the answer.
	ByPointer bool
	Status    Status
	// IgnoreCase makes string inputs match in any ASCII letter case.
	IgnoreCase bool
	// Hex spells unsigned inputs and answers in radix 16.
	Hex bool
	// IsEmptyList tells that a file holds a list without elements, which has keys for want of a range.
	IsEmptyList bool
}

// HasStringInput reports whether any input is a string.
func (s Schema) HasStringInput() bool {
	return slices.ContainsFunc(s.Inputs, func(in Input) bool { return in.Type.Kind == String })
}

// HasWholeKey reports whether any input is an array or a struct.
func (s Schema) HasWholeKey() bool {
	return slices.ContainsFunc(s.Inputs, func(in Input) bool { return in.Type.IsWhole() })
}

// Result spells the type of the accessor's first result.
func (s Schema) Result() string {
	if s.ByPointer {
		return "*" + s.Answer.String()
	}
	return s.Answer.String()
}

// A Table has one answer for each key of its domain.
type Table struct {
	Schema
	Domain    Domain
	Answers   *Values
	Behaviour *Behaviour // nil unless the table was read from its Go file
}

// A Behaviour is what decides a lookup, apart from the entries.
type Behaviour struct {
	Outside Outside // empty if no input is outside
	Build   string  // the constraint of the table's file
}

// At returns the answer of an entry.
func (t *Table) At(entry int) Value { return t.Answers.At(entry) }

// Entries yields the number of every entry.
func (t *Table) Entries() iter.Seq[int] {
	return func(yield func(int) bool) {
		for entry := range t.Domain.Len() {
			if !yield(entry) {
				return
			}
		}
	}
}

// Size measures the answers, and the keys if they have to be stored.
func (t *Table) Size() Size {
	size := t.Answers.Size(t.Domain.Len())
	for _, values := range t.Records().Domain.Listed() {
		size = size.Plus(values.Size(t.Domain.Len()))
	}
	return size
}

// NamedTypes lists the declared types that the inputs and the answer use, each
// once and after the types that it is built from.
func (s Schema) NamedTypes() []*Type {
	var named []*Type
	seen := map[string]bool{}
	var visit func(t *Type)
	visit = func(t *Type) {
		if t.Name != nil {
			if seen[t.String()] || Predeclared(t.String()) != nil {
				return
			}
			seen[t.String()] = true
		}
		for _, inner := range t.mentions() {
			visit(inner)
		}
		if t.Name != nil {
			named = append(named, t)
		}
	}
	for _, input := range s.Inputs {
		visit(input.Type)
	}
	visit(s.Answer)
	return named
}

// Signature spells the accessor's type and defines the named types in it.
func (s Schema) Signature() string {
	params := make([]string, len(s.Inputs))
	for i, input := range s.Inputs {
		params[i] = input.Name + " " + input.Type.String()
	}
	results := s.Result()
	if s.Status != NoStatus {
		results = "(" + results + ", " + string(s.Status) + ")"
	}
	parts := []string{"func(" + strings.Join(params, ", ") + ") " + results}
	for _, t := range s.NamedTypes() {
		parts = append(parts, "type "+t.String()+" "+t.Underlying())
	}
	if s.IgnoreCase {
		parts = append(parts, "ignore_case")
	}
	return strings.Join(parts, "; ")
}

// As returns the table under a schema whose types are built alike, and may have other names and constants.
// Its columns are as solving leaves them.
func (t *Table) As(schema Schema) *Table {
	count := t.Domain.Len()
	other := &Table{Schema: schema, Domain: t.Domain, Answers: t.Answers.as(schema.Answer, count)}
	if listed := t.Domain.Listed(); listed != nil {
		inputs := make([]*Values, len(listed))
		for i, values := range listed {
			inputs[i] = values.as(schema.Inputs[i].Type, count)
		}
		keys := SortedKeys(inputs, count)
		other.Domain = keys
		if spans := t.Spans(); spans != nil {
			other.Domain = &Spans{Keys: keys, Lasts: spans.Lasts.as(schema.Inputs[0].Type, count)}
		}
	}
	return other
}
