package encoding

import (
	"strconv"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/table"
)

// A Loader collects the statements that lead up to the load of one integer. Most loads
// need none.
type Loader struct {
	gocode.Scope
	store     Store
	steps     []code
	variables int
}

// Store is the code that reads a table's blobs, wherever those live.
type Store interface {
	// ByteAt is one byte of a blob, or one element if that is an array.
	ByteAt(suffix string, offset gocode.Operand) code
	// BytesAt is a slice of a blob. A nil bound is left out.
	BytesAt(suffix string, bounds ...code) code
}

// NewLoader returns one for a function's body.
func NewLoader(scope gocode.Scope, store Store) *Loader {
	return &Loader{Scope: scope, store: store}
}

// Add adds a statement.
func (w *Loader) Add(template string, parts holes) {
	w.steps = append(w.steps, w.Fill(template, parts))
}

// Statements is nil if there are none.
func (w *Loader) Statements() gocode.Code { return gocode.Lines(w.steps...) }

// Assign keeps a value in a new variable.
func (w *Loader) Assign(value code) gocode.Operand {
	w.variables++
	name := w.Local("i" + strconv.Itoa(w.variables))
	w.Add(`$i := $value`, holes{"i": name, "value": value})
	return gocode.Variable(name)
}

// repeatable returns an operand that the code can have twice: i, or a variable that holds it.
func (w *Loader) repeatable(i gocode.Operand) gocode.Operand {
	if i.IsShort {
		return i
	}
	return w.Assign(i.Code)
}

// A Loaded integer is an expression of a predeclared type, with a base to add.
type Loaded struct {
	code code
	kind table.Kind
	base uint64
}

// As adds the base to a loaded integer and gives it a type.
func (w *Loader) As(t *table.Type, stored Loaded) gocode.Code {
	switch t.Kind {
	case table.Bool: // which has no base
		return w.Convert(t, t.Kind, w.Fill(`$bit != 0`, holes{"bit": stored.code}))
	case table.Float32:
		bits := w.As(&table.Type{Kind: table.Uint32}, stored)
		return w.Convert(t, t.Kind, w.Fill(`math.Float32frombits($bits)`, holes{"bits": bits}))
	case table.Float64:
		bits := w.As(&table.Type{Kind: table.Uint64}, stored)
		return w.Convert(t, t.Kind, w.Fill(`math.Float64frombits($bits)`, holes{"bits": bits}))
	}
	value := w.Convert(t, stored.kind, stored.code)
	// The least integer has no opposite, and that of an int depends on the target.
	opposite := t.Kind.Wrap(-stored.base)
	hasOpposite := t.Kind.Less(stored.base, 0) && t.Kind.Less(0, opposite) && t.Kind.Fits32Bit(opposite)
	switch {
	case stored.base == 0:
		return value
	case hasOpposite:
		return gocode.Join("-", value, gocode.Word(t.Kind, opposite))
	}
	return gocode.Join("+", value, gocode.Word(t.Kind, stored.base))
}
