package format

import (
	"strconv"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/table"
)

// A loadWriter collects the statements that lead up to the load of one integer. Most loads
// need none.
type loadWriter struct {
	codeWriter
	steps     []code
	variables int
}

func (w *loadWriter) add(template string, parts holes) {
	w.steps = append(w.steps, w.Fill(template, parts))
}

func (w *loadWriter) statements() code { return gocode.Lines(w.steps...) }

// assign keeps a value in a new variable.
func (w *loadWriter) assign(value code) operand {
	w.variables++
	name := w.Local("i" + strconv.Itoa(w.variables))
	w.add(`$i := $value`, holes{"i": name, "value": value})
	return variable(name)
}

// repeatable returns an operand that the code can have twice: i, or a variable that holds it.
func (w *loadWriter) repeatable(i operand) operand {
	if i.isShort {
		return i
	}
	return w.assign(i.code)
}

// A loaded integer is an expression of a predeclared type, with a base to add.
type loaded struct {
	code code
	kind table.Kind
	base uint64
}

// as adds the base to a loaded integer and gives it a type.
func (w codeWriter) as(t *table.Type, stored loaded) code {
	switch t.Kind {
	case table.Bool: // which has no base
		return w.Convert(t, t.Kind, w.Fill(`$bit != 0`, holes{"bit": stored.code}))
	case table.Float32:
		bits := w.as(&table.Type{Kind: table.Uint32}, stored)
		return w.Convert(t, t.Kind, w.Fill(`math.Float32frombits($bits)`, holes{"bits": bits}))
	case table.Float64:
		bits := w.as(&table.Type{Kind: table.Uint64}, stored)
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
