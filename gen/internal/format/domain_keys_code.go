package format

import (
	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/table"
)

func (k *keySet) covers(inputs []table.Input) string { return k.Describe(inputs) }

func (*keySet) declare(codeWriter) {}

// locate hashes the key to a slot, and compares the key that is stored there. Unless all of
// a string must be hashed, that is short enough to stand in the accessor, and inline.
func (k *keySet) locate(w codeWriter, miss code) location {
	c := keyCode{codeWriter: w, set: k, keys: w.Params(), slot: w.Local("entry")}
	switch {
	case k.sample != nil:
		return location{statements: c.locateBySample(miss), entry: variable(c.slot)}
	case w.HasStringInput():
		return locateByCall(w, gocode.Call(w.helperFunc("find", k.findFunc), w.Params()...), miss)
	}
	remark := jen.Comment("A perfect hash leads to the only entry that can have this key.")
	statements := gocode.Lines(remark, c.hash(), c.findSlot(), w.missIf(c.wordsDiffer(), miss))
	return location{statements: statements, entry: variable(c.slot)}
}

const entryByCall = `
entry := $call
if entry < 0 {
	$miss
}`

// locateByCall is the location for a call that returns an entry's number, or -1.
func locateByCall(w codeWriter, call, miss code) location {
	statements := w.Fill(entryByCall, holes{"call": call, "miss": miss})
	return location{statements: statements, entry: variable(w.Local("entry"))}
}

const findFunc = `
func $name$signature int {
	$testLength
	$hash
	$findSlot
	$compareWords
	$compareTexts
	return slot
}`

// findFunc declares the function from inputs to an entry's number, or -1.
func (k *keySet) findFunc(w codeWriter, name code) code {
	w.Uses(gocode.Generics) // for _word, which takes a string or bytes
	c := keyCode{codeWriter: w, set: k, slot: w.Local("slot")}
	for input := range w.Inputs {
		c.keys = append(c.keys, c.scopeOf(input).Local("key"))
	}
	signature := code(jen.Params(w.withInputTypes(c.keys)...))
	if len(w.Inputs) == 1 { // so that the lookup by bytes can share it
		signature = w.Fill(`[K ~string | ~[]byte](key K)`, nil)
	}
	const doc = "returns the number of a key's entry, or -1. " +
		"A perfect hash leads to the only entry that can have that key"
	return w.documented("find", doc, w.Fill(findFunc, holes{
		"name":         name,
		"signature":    signature,
		"testLength":   w.missIf(c.lengthDiffers(), jen.Return(jen.Lit(-1))),
		"hash":         c.hash(),
		"findSlot":     c.findSlot(),
		"compareWords": w.missIf(c.wordsDiffer(), jen.Return(jen.Lit(-1))),
		"compareTexts": c.compareTexts(),
	}))
}

func (k *keySet) count(w codeWriter) code {
	if k.rowOfSlot != nil {
		return w.Fill(`len(_rows)`, nil) // so that a new key leaves this line alone
	}
	return gocode.Int(k.Len())
}

const eachRow = `
for i := range _rows {
	$visit
}`

// eachSlot sorts the slots when it runs. An index for their order would take more
// room than the hash does.
const eachSlot = `
order := make([]int, $slots)
for i := range order {
	order[i] = i
}
before := func(i, j int) bool {
	$compare
}
sort.Slice(order, before)
for j, i := range order {
	if j > 0 && !before(j-1, j) {
		continue // a spare slot repeats an entry
	}
	$visit
}`

func (k *keySet) each(w codeWriter, visit visitCode) code {
	i := variable(w.Local("i"))
	if k.rowOfSlot != nil {
		return w.Fill(eachRow, holes{"visit": visit(i, w.storedKey(i))})
	}
	return w.Fill(eachSlot, holes{
		"slots":   gocode.Int(k.slots()),
		"compare": w.compareSlots(variable(w.Fill(`order[i]`, nil)), variable(w.Fill(`order[j]`, nil))),
		"visit":   visit(i, w.storedKey(i)),
	})
}

// storedKey reads each input of an entry.
func (w codeWriter) storedKey(entry operand) []code {
	inputs := make([]code, len(w.Inputs))
	for input := range inputs {
		inputs[input] = w.layout.key(w, input, entry)
	}
	return inputs
}

const orderByInput = `
if $a != $b {
	return $a < $b
}`

const orderByLastInput = `return $a < $b`

// compareSlots returns whether the key in one slot comes before that in another.
func (w codeWriter) compareSlots(first, second operand) code {
	a, b := w.storedKey(first), w.storedKey(second)
	var steps []code
	for input, in := range w.Inputs {
		pair := holes{"a": a[input], "b": b[input]}
		if in.Type.Kind == table.Bool {
			pair = holes{"a": w.bit(in.Type, a[input]), "b": w.bit(in.Type, b[input])}
		}
		template := orderByInput
		if input == len(w.Inputs)-1 {
			template = orderByLastInput
		}
		steps = append(steps, w.Fill(template, pair))
	}
	return gocode.Lines(steps...)
}
