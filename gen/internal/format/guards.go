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
// An error here means that a constant has another value now, which makes the
// table wrong. Run go generate.
func _() {
	$guards
}`

// integerGuard indexes out of bounds unless a constant has its value.
const integerGuard = `_ = [1]int{}[$constant-$value]`

// otherGuard has one key twice unless a constant has its value.
const otherGuard = `_ = map[bool]int{false: 0, $constant == $value: 1}`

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

// declareOverflowGuards makes a 32-bit build fail rather than truncate.
func declareOverflowGuards(w codeWriter, overflows []table.Overflow) {
	for _, o := range overflows {
		doc := fmt.Sprintf("The table needs a 64-bit %s for %s.", o.Kind, o.Where)
		w.Declare(doc, jen.Const().Id("_").Id(o.Kind.String()).Op("=").Add(gocode.Word(o.Kind, o.Word)))
	}
}
