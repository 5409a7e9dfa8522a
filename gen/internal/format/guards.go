package format

import (
	"fmt"
	"go/constant"
	"go/token"
	"slices"
	"strconv"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/table"
)

// A guard is code that stops compiling where the table would be wrong.

const guardFunc = `
// The table is wrong once a constant has another value, so this stops compiling then.
func _() {
	$guards
}`

// integerGuard indexes out of bounds unless a constant has its value.
const integerGuard = `_ = [1]int{}[$constant-$value] // This constant has changed: run go generate.`

// otherGuard has one key twice unless a constant has its value.
const otherGuard = `_ = map[bool]int{false: 0, $constant == $value: 1} // This constant has changed: run go generate.`

// declareGuards covers the constants of enums that the table holds, and then the others
// that it reaches.
func declareGuards(w codeWriter, enums []enum, others []table.Guard) {
	var lines []code
	isGuarded := map[[2]string]bool{} // by package and name
	for _, g := range slices.Concat(guardsOf(enums), others) {
		if id := [2]string{g.Name.Path, g.Name.Ident}; !isGuarded[id] {
			isGuarded[id] = true
			lines = append(lines, guard(w, g))
		}
	}
	if guards := gocode.Lines(lines...); guards != nil {
		w.Declare("", w.Fill(guardFunc, holes{"guards": guards}))
	}
}

func guardsOf(enums []enum) []table.Guard {
	var guards []table.Guard
	for _, e := range enums {
		for _, c := range e.used {
			if c.Guarded {
				value := constant.Make(e.Kind.Number(c.Word))
				guards = append(guards, table.Guard{Name: nameOf(e.Type, c), Value: value})
			}
		}
	}
	return guards
}

// maxGuarded is the most bytes of a value that a guard spells out.
const maxGuarded = 64

// guard compares a constant with its value. For a long one it compares a measure: the length
// of a string, the last digits of an integer, or the nearest float64. It is nil if there is none.
func guard(w codeWriter, g table.Guard) code {
	subject, value := w.Qualify(g.Name), g.Value
	isLong := len(value.ExactString()) > maxGuarded
	switch kind := value.Kind(); {
	case kind == constant.String && len(constant.StringVal(value)) > maxGuarded:
		subject = jen.Len(subject)
		value = constant.MakeInt64(int64(len(constant.StringVal(value))))
	case kind == constant.Int && isLong:
		const prime = 1_000_000_007
		subject = gocode.Join("%", subject, gocode.Int(prime))
		value = constant.BinaryOp(value, token.REM, constant.MakeInt64(prime))
	case kind == constant.Float && isLong:
		nearest, _ := constant.Float64Val(value)
		subject = jen.Float64().Call(subject)
		value = constant.MakeFromLiteral(strconv.FormatFloat(nearest, 'e', -1, 64), token.FLOAT, 0)
	case kind == constant.Complex && isLong:
		return nil
	}
	literal := gocode.Constant(value)
	if literal == nil {
		return nil
	}
	if value.Kind() != constant.Int {
		return w.Fill(otherGuard, holes{"constant": subject, "value": literal})
	}
	if constant.Sign(value) < 0 {
		literal = jen.Parens(literal)
	}
	return w.Fill(integerGuard, holes{"constant": subject, "value": literal})
}

const shapeFunc = `
// The table is wrong once a type has another shape, so this stops compiling then.
func _() {
	$guards
}`

// shapeGuard converts a pointer, which takes identical underlying types.
const shapeGuard = `_ = (*$Shape)((*$T)(nil)) // This type has changed: run go generate.`

// declareShapeGuards covers the named types of the accessor.
func declareShapeGuards(w codeWriter, layout table.Layout) {
	var lines []code
	for _, t := range w.NamedTypes() {
		if t.Name.Shape != nil && (layout != table.Rows || !isPlainRow(w.Schema, t)) {
			lines = append(lines, w.Fill(shapeGuard, holes{"Shape": w.Type(t.Name.Shape), "T": w.Type(t)}))
		}
	}
	if guards := gocode.Lines(lines...); guards != nil {
		w.Declare("", w.Fill(shapeFunc, holes{"guards": guards}))
	}
}

// isPlainRow reports whether t is only the answer, and a struct of predeclared numbers, bools and
// strings. Rows give each of its fields a literal by name, which the compiler checks.
func isPlainRow(schema table.Schema, t *table.Type) bool {
	isOther := func(f table.Field) bool { return table.Predeclared(f.Type.String()) == nil }
	return t.Kind == table.Struct && t.String() == schema.Answer.String() && !schema.HasWholeKey() &&
		!slices.ContainsFunc(t.Fields, isOther)
}

const overflowGuard = `const _ $kind = $value // This needs 64 bits: use int64 or uint64, and run go generate.`

// declareOverflowGuards makes a 32-bit build fail rather than truncate.
func declareOverflowGuards(w codeWriter, overflows []table.Overflow) {
	for _, o := range overflows {
		doc := fmt.Sprintf("The table needs a 64-bit %s for %s.", o.Kind, o.Where)
		parts := holes{"kind": gocode.Name(o.Kind.String()), "value": gocode.Word(o.Kind, o.Word)}
		w.Declare(doc, w.Fill(overflowGuard, parts))
	}
}
