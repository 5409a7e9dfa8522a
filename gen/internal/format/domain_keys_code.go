package format

import (
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/table"
)

func (k *keySet) covers(inputs []table.Input) string { return k.Describe(inputs) }

func (*keySet) declare(codeWriter) {}

const findNothing = `
// _find returns -1 for the number of an entry, since the table has none.
func $name() int {
	return -1
}`

// locate hashes the key to a slot, and compares the key that is stored there.
func (k *keySet) locate(w codeWriter, miss code) location {
	if k.Len() == 0 {
		find := w.helperFunc("find", func(w codeWriter, name code) code {
			return w.Fill(findNothing, holes{"name": name})
		})
		return locateByCall(w, gocode.Call(find), miss)
	}
	return k.hash.locate(newKeyCode(w, k, w.Params()), miss)
}

const entryByCall = `
$entry := $call
if $entry < 0 {
	$miss
}`

// locateByCall is the location for a call that returns an entry's number, or -1.
func locateByCall(w codeWriter, call, miss code) location {
	entry := w.Local("entry")
	statements := w.Fill(entryByCall, holes{"entry": entry, "call": call, "miss": miss})
	return location{statements: statements, entry: gocode.Variable(entry)}
}

func (k *keySet) count(w codeWriter) code {
	if k.inRows {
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
	i := gocode.Variable(w.Local("i"))
	if k.inRows {
		return w.Fill(eachRow, holes{"visit": visit(i, k.inputsOf(w, i))})
	}
	inOrder := func(index string) gocode.Operand {
		return gocode.Variable(w.Fill(`$order[$index]`, holes{"order": w.Local("order"), "index": w.Local(index)}))
	}
	return w.Fill(eachSlot, holes{
		"slots":   gocode.Int(k.slots()),
		"compare": k.compareSlots(w, inOrder("i"), inOrder("j")),
		"visit":   visit(i, k.inputsOf(w, i)),
	})
}

// inputsOf reads each input of an entry.
func (k *keySet) inputsOf(w codeWriter, entry gocode.Operand) []code {
	inputs := make([]code, len(w.Inputs))
	for input := range inputs {
		if k.squeeze != nil {
			inputs[input] = k.squeeze.inputCode(w, input, entry)
		} else {
			inputs[input] = w.layout.key(w, input, entry)
		}
	}
	return inputs
}

const orderByInput = `
if $a != $b {
	return $a < $b
}`

const orderByLastInput = `return $a < $b`

// compareSlots returns whether the key in one slot comes before that in another.
func (k *keySet) compareSlots(w codeWriter, first, second gocode.Operand) code {
	count := len(w.Inputs)
	if k.squeeze != nil {
		count = k.squeeze.words
	}
	var steps []code
	for n := range count {
		a, b := w.layout.key(w, n, first), w.layout.key(w, n, second)
		if k.squeeze == nil && w.Inputs[n].Type.Kind == table.Bool {
			a = w.bit(w.Inputs[n].Type, a)
			b = w.bit(w.Inputs[n].Type, b)
		}
		template := orderByInput
		if n == count-1 {
			template = orderByLastInput
		}
		steps = append(steps, w.Fill(template, holes{"a": a, "b": b}))
	}
	return gocode.Lines(steps...)
}
