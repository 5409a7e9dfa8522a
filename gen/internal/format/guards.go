package format

import (
	"fmt"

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

func (w codeWriter) declareEnumGuards(enums []enum) {
	var guards []code
	for _, e := range enums {
		for _, c := range e.used {
			if !c.Reachable {
				continue
			}
			name := table.Name{Path: e.Name.Path, Qualifier: e.Name.Qualifier, Ident: c.Name}
			value := gocode.Word(e.Kind, c.Word)
			if e.Kind.Less(c.Word, 0) {
				value = jen.Parens(value)
			}
			guards = append(guards, w.Fill(integerGuard, holes{"constant": w.Qualify(name), "value": value}))
		}
	}
	if guards != nil {
		w.Declare("", w.Fill(guardFunc, holes{"guards": gocode.Lines(guards...)}))
	}
}

// declareOverflowGuards makes a 32-bit build fail rather than truncate.
func (w codeWriter) declareOverflowGuards(overflows []table.Overflow) {
	for _, o := range overflows {
		doc := fmt.Sprintf("The table needs a 64-bit %s for %s.", o.Kind, o.Where)
		w.Declare(doc, jen.Const().Id("_").Id(o.Kind.String()).Op("=").Add(gocode.Word(o.Kind, o.Word)))
	}
}
