package format

import (
	"strconv"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/table"
)

// A loadWriter collects the statements that lead up to the load of one integer.
type loadWriter struct {
	codeWriter
	style     loadStyle
	steps     []code
	variables int
}

// A loadStyle tells which widths are read through encoding/binary, which costs the
// inliner less than shifts do. Those merge into a load that is up to a cycle quicker.
type loadStyle int

const (
	quick   loadStyle = iota // 64 bits
	compact                  // 32 too
	tight                    // 16 too, and in the fewest words
)

func (w *loadWriter) add(template string, parts holes) {
	w.steps = append(w.steps, w.Fill(template, parts))
}

func (w *loadWriter) statements() code { return gocode.Lines(w.steps...) }

// assign keeps a value in a variable: in old if that is spare, or else in a new one.
func (w *loadWriter) assign(old operand, value code) operand {
	if old.isSpare {
		w.add(`$i = $value`, holes{"i": old.code, "value": value})
		return old
	}
	w.variables++
	name := w.Local("i" + strconv.Itoa(w.variables))
	w.add(`$i := $value`, holes{"i": name, "value": value})
	return spareVariable(name)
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
	case table.Bool: // one bit always spans a bool, so it has no base
		return w.Convert(t, t.Kind, w.Fill(`$bit != 0`, holes{"bit": stored.code}))
	case table.Float32:
		bits := w.as(&table.Type{Kind: table.Uint32}, stored)
		return w.Convert(t, t.Kind, w.Fill(`math.Float32frombits($bits)`, holes{"bits": bits}))
	case table.Float64:
		bits := w.as(&table.Type{Kind: table.Uint64}, stored)
		return w.Convert(t, t.Kind, w.Fill(`math.Float64frombits($bits)`, holes{"bits": bits}))
	}
	value := w.Convert(t, stored.kind, stored.code)
	if stored.base == 0 {
		return value
	}
	return gocode.Join("+", value, gocode.Word(t.Kind, stored.base))
}
