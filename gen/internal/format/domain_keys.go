package format

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/format/phf"
	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// A keySet is the domain of listed keys, which are stored beside the answers:
//
//	// key: name string
//	// case: ignored
//	// slots: 2160
//
// Rows stay sorted, and an index leads from a hash slot to its row. Packed columns
// are in the order of the slots, and a spare slot repeats another's entry. So a
// reader needs no hash: it sorts what is stored, and drops the repeats.
type keySet struct {
	*table.Keys
	hash  *phf.Function
	index *flat // nil where the entries are in the order of the slots
	// hasWords tells that each slot also holds the words of its string. That spares a
	// lookup the loads which wait for the string's start.
	hasWords bool
}

// Words double the data. They pay while the CPU's caches hold it, and the strings
// alone do not fit the first of those.
const minKeysWithWords, maxKeysWithWords = 1 << 12, 1 << 18

func newKeySet(t *table.Table, keys *table.Keys, sorted bool, goal table.Optimize) (domain, entries) {
	var key table.Key
	hash, order := phf.Build(keys.Len(), func(entry int, f *phf.Function) uint64 {
		h := f.Seed
		if key = keys.Key(entry, key); t.IgnoreCase {
			key = key.Folded()
		}
		for i, value := range key {
			if t.Inputs[i].Type.Kind == table.String {
				h = phf.AddText(h, value.Text)
			} else {
				h = phf.AddWord(h, value.Word, f.Twice || len(key) > 1)
			}
		}
		return h
	}, sorted)
	k := &keySet{Keys: keys, hash: hash}
	e := entries{count: keys.Len(), keys: keys.Columns, answers: t.Answers, blobs: []blob{{role: "pilots", meaning: "the pilots of the perfect hash, if it needs any", data: hash.Pilots}}}
	if sorted {
		k.index = &flat{table.Ints{Width: max(8, widthFor(uint64(keys.Len())))}, table.Uint32}
		for _, entry := range order {
			k.index.Append(uint64(max(entry, 0))) // any row will do, since its key then differs
		}
		e.blobs = append(e.blobs, blob{role: "slots", meaning: "the row for each slot of the perfect hash", data: k.index.Data})
	} else if keys.Len() > 0 {
		filler := smallestEntry(t)
		for slot, entry := range order {
			if entry < 0 {
				order[slot] = filler
			}
		}
		e.count, e.keys, e.answers = len(order), nil, t.Answers.Select(order)
		for _, c := range keys.Columns {
			e.keys = append(e.keys, c.Select(order))
		}
		k.hasWords = len(e.keys) == 1 && e.keys[0].Type.Kind == table.String && goal != table.Smallest &&
			minKeysWithWords < keys.Len() && keys.Len() <= maxKeysWithWords
		if k.hasWords {
			e.blobs = append(e.blobs, wordsBlob(e.keys[0], e.count, t.IgnoreCase))
		}
	}
	return k, e
}

// smallestEntry is the cheapest to repeat. Strings are shared, so keys do not count.
func smallestEntry(t *table.Table) (smallest int32) {
	var size func(v table.Value) int
	size = func(v table.Value) (values int) {
		if !v.Type().HasSlices() {
			return 1
		}
		for i := range v.Parts() {
			values += size(v.Part(i))
		}
		return values
	}
	for entry, least := 1, size(t.At(0)); entry < t.Domain.Len() && least > 1; entry++ {
		if values := size(t.At(entry)); values < least {
			smallest, least = int32(entry), values
		}
	}
	return smallest
}

func (k *keySet) describe(h *headerWriter, schema table.Schema) {
	h.needsFormat2()
	for _, in := range schema.Inputs {
		h.add("key", in.Name+" "+in.Type.String())
	}
	if schema.IgnoreCase {
		h.add("case", "ignored")
	}
	if k.index == nil {
		h.add("slots", strconv.Itoa(k.slots()))
	}
}

type keySetReader struct {
	types []*table.Type
	slots int
}

func (h *header) readKeySet() (domainReader, error) {
	r := &keySetReader{slots: anyCount}
	for value, ok := h.take("key"); ok; value, ok = h.take("key") {
		name, spelling, _ := strings.Cut(value, " ")
		t, err := h.addInput(name, spelling)
		if err != nil {
			return nil, err
		}
		if r.types = append(r.types, t); t.Kind != table.Bool && t.Kind != table.String && !t.Kind.IsInteger() {
			return nil, malformed("key")
		}
	}
	if value, ok := h.take("case"); ok {
		if h.IgnoreCase = true; value != "ignored" {
			return nil, malformed("case")
		}
	}
	if value, ok := h.take("slots"); ok {
		slots, err := strconv.ParseUint(value, 10, 25)
		if r.slots = int(slots); err != nil {
			return nil, malformed("slots")
		}
	}
	return r, nil
}

func (r *keySetReader) stored() ([]*table.Type, int) { return r.types, r.slots }

func (r *keySetReader) finish(e entries) (domain table.Domain, answers *table.Column, err error) {
	keys, order := table.NewKeys(e.keys, e.count, func(kept, dropped int) {
		if !e.answers.At(kept).Equal(e.answers.At(dropped)) {
			err = errors.New("it has one key twice, with different answers")
		}
	})
	return keys, e.answers.Select(order), err
}

func (k *keySet) covers(inputs []table.Input) string { return k.Describe(inputs) }

func (*keySet) declare(*file) {}

// locate hashes as package phf does, and then compares the key that is stored
// there. For integers that is short enough to stand in the accessor, and inline.
func (k *keySet) locate(f *file) location {
	if slices.ContainsFunc(f.Inputs, func(in table.Input) bool { return in.Type.Kind == table.String }) {
		return found(f, k.find(f).Call(f.passParams()...))
	}
	c := keyCode{f, k.hash, f.params, f.fresh("h", f.params...), f.entry}
	setup, outside := k.slotCode(c)
	for i := range f.Inputs {
		outside = append(outside, c.differs(i))
	}
	return location{setup, join("||", outside), operand{code: jen.Id(f.entry)}, true}
}

// found is the location for a call that returns an entry's number, or -1.
func found(f *file, call jen.Code) location {
	return location{[]jen.Code{jen.Id(f.entry).Op(":=").Add(call)}, jen.Id(f.entry).Op("<").Lit(0), operand{code: jen.Id(f.entry)}, true}
}

func (k *keySet) count(f *file) jen.Code {
	if k.index != nil {
		return jen.Len(f.helper("rows")) // so that a new key leaves this line alone
	}
	return jen.Lit(k.Len())
}

// each sorts a packed table's slots when it is called. An index for their order
// would take more room than the hash does.
func (k *keySet) each(f *file, body func(entry *jen.Statement, inputs []jen.Code) jen.Code) []jen.Code {
	i, j, order, before := jen.Id(f.i), jen.Id(f.j), jen.Id(f.v), jen.Id(f.fresh("before"))
	keyAt := func(entry *jen.Statement) (inputs []jen.Code) {
		for input := range f.Inputs {
			inputs = append(inputs, f.layout.key(f, input, entry))
		}
		return inputs
	}
	if k.index != nil {
		return []jen.Code{jen.For(jen.Add(i).Op(":=").Range().Add(f.helper("rows"))).Block(body(i, keyAt(i)))}
	}
	var less []jen.Code
	for input, in := range f.Inputs {
		a, b := keyAt(order.Clone().Index(i))[input], keyAt(order.Clone().Index(j))[input]
		if in.Type.Kind == table.Bool {
			a, b = f.bit(a), f.bit(b)
		}
		if less = append(less, jen.Return(jen.Add(a).Op("<").Add(b))); input < len(f.Inputs)-1 {
			less[input] = jen.If(jen.Add(a).Op("!=").Add(b)).Block(less[input])
		}
	}
	return []jen.Code{
		jen.Add(order).Op(":=").Make(jen.Index().Int(), jen.Lit(k.slots())),
		jen.For(jen.Add(i).Op(":=").Range().Add(order)).Block(order.Clone().Index(i).Op("=").Add(i)),
		jen.Add(before).Op(":=").Func().Params(jen.List(i, j).Int()).Bool().Block(less...),
		f.standard("sort", "Slice").Call(order, before),
		jen.For(jen.List(j, i).Op(":=").Range().Add(order)).Block(
			jen.If(j.Clone().Op("> 0 && !").Add(before).Call(j.Clone().Op("- 1"), j)).Block(jen.Continue().Comment("a spare slot repeats an entry")),
			body(i, keyAt(i))),
	}
}

// slots is the number of entries that a packed table stores.
func (k *keySet) slots() int { return k.hash.Slots * min(k.Len(), 1) }

// find declares the function from inputs to an entry's number, or -1.
func (k *keySet) find(f *file) *jen.Statement {
	return f.declareOnce("find", func(name jen.Code) jen.Code {
		c := keyCode{file: f, hash: k.hash, h: f.fresh("h"), slot: f.fresh("slot")}
		function := jen.Commentf("// %s returns the number of a key's entry, or -1. A perfect hash", naming.Helper(f.Name, "find")).Line().
			Comment("// leads to the only entry that can have that key.").Line().Func().Add(name)
		var params []jen.Code
		for i, in := range f.Inputs {
			c.keys = append(c.keys, c.local("key", i))
			if len(f.Inputs) == 1 { // which the lookup by bytes shares
				function.Types(jen.Id(f.fresh("K")).Op(text))
				params = append(params, jen.Id(c.keys[i]).Id(f.fresh("K")))
			} else {
				params = append(params, jen.Id(c.keys[i]).Add(f.spell(in.Type)))
			}
		}
		body, outside := k.slotCode(c)
		var texts []jen.Code
		for i, in := range f.Inputs {
			switch {
			case k.hasWords:
				texts = c.compareWords()
			case in.Type.Kind == table.String:
				texts = append(texts, c.compareText(i)...)
			default:
				outside = append(outside, c.differs(i))
			}
		}
		if outside != nil {
			body = append(body, jen.If(join("||", outside)).Block(jen.Return(jen.Lit(-1))))
		}
		return function.Params(params...).Int().Block(slices.Concat(body, texts, []jen.Code{jen.Return(jen.Id(c.slot))})...)
	})
}

// slotCode sets c.slot to the only entry that can have the key, unless one of the
// conditions holds.
func (k *keySet) slotCode(c keyCode) (code []jen.Code, outside []*jen.Statement) {
	h, slot := jen.Id(c.h), jen.Id(c.slot)
	number := h.Clone().Op(">>").Lit(k.hash.Shift())
	if k.hash.Pilots != nil {
		pilot := c.layout.byteAt(c.file, "pilots", h.Clone().Op(">> 32 *").Lit(len(k.hash.Pilots)).Op(">> 32"))
		number = jen.Uint64().Call(jen.Uint32().Call(h.Clone().Op(">> 9")).Op("*").Uint32().Call(pilot)).Op("*").Lit(k.hash.Slots).Op(">> 32")
	}
	code = append(c.hashAll(), slot.Clone().Op(":=").Int().Call(number))
	switch {
	case k.index != nil:
		row := k.index.loadFrom(&loader{file: c.file}, "slots", operand{code: slot})
		return append(code, slot.Clone().Op("=").Int().Call(row.code)), append(outside, slot.Clone().Op(">=").Len(c.helper("rows")))
	case k.Len() == 0:
		return code, append(outside, slot.Clone().Op(">=").Lit(0))
	}
	return code, nil
}

func hex64(word uint64) jen.Code { return jen.Op(fmt.Sprintf("0x%016X", word)) }
