package format

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/answertable/gen/internal/table"
)

// A call is one of an accessor, with what testdata/calls should print for it.
type call struct {
	Func string
	Args []any
	want string
}

// printed is a value as package fmt prints it.
func printed(v table.Value) string {
	switch {
	case v.Kind().IsWord():
		return v.FormatWord()
	case v.Kind() == table.String:
		return string(v.Text())
	}
	var parts []string
	for i := range v.Parts() {
		parts = append(parts, printed(v.Part(i)))
	}
	if v.Kind() == table.Struct {
		return "{" + strings.Join(parts, " ") + "}"
	}
	return "[" + strings.Join(parts, " ") + "]"
}

type wholeArgument struct{ table.Value }

func (a wholeArgument) String() string { return printed(a.Value) }

func (a wholeArgument) MarshalJSON() ([]byte, error) {
	return []byte(table.Notation{Word: table.Value.FormatWord, Member: strconv.Quote}.Spell(a.Value)), nil
}

func argumentsFor(t *table.Table, key table.Key) (args []any) {
	for i, in := range t.Inputs {
		switch {
		case in.Type.Kind == table.String:
			args = append(args, key[i].Text)
		case in.Type.IsWhole():
			args = append(args, wholeArgument{in.Type.ValueOf(key[i])})
		default:
			args = append(args, json.RawMessage(in.Type.Kind.Format(key[i].Word)))
		}
	}
	return args
}

// nearKeys returns those that differ from a key a little, in one input.
func nearKeys(t *table.Table, key table.Key) (near []table.Key) {
	for i, in := range t.Inputs {
		kind := in.Type.Kind
		var values []table.Scalar
		switch text := key[i].Text; {
		case in.Type.IsWhole():
			values = nearWholes(in.Type.ValueOf(key[i]))
		case kind != table.String:
			values = []table.Scalar{{Word: kind.Wrap(key[i].Word + 1)}, {Word: kind.Wrap(key[i].Word - 1)}}
		default:
			values = []table.Scalar{{Text: text + "!"}, {}}
			for at := range min(len(text), 16) {
				values = append(values, table.Scalar{Text: text[:at] + "!" + text[at+1:]})
			}
		}
		for _, value := range values {
			near = append(near, slices.Replace(slices.Clone(key), i, i+1, value))
		}
	}
	return near
}

// nearWholes changes one leaf of a whole key, in three ways.
func nearWholes(key table.Value) (near []table.Scalar) {
	for _, step := range []uint64{1, 1<<64 - 1, 16} {
		leaves := key.AppendLeaves(nil)
		n := noise(key.Hash()+step) % uint64(len(leaves))
		leaves[n] = key.Type().Leaves()[n].Type.Kind.Wrap(leaves[n] + step)
		b := table.NewBuilder(key.Type())
		b.AppendLeaves(leaves)
		near = append(near, b.Values().At(0).Scalar())
	}
	return near
}

// printedZero is a type's zero value, as package fmt prints it.
func printedZero(t *table.Type) string {
	var parts []string
	for _, field := range t.Fields {
		parts = append(parts, printedZero(field.Type))
	}
	switch t.Kind {
	case table.Array, table.Slice:
		return "[" + strings.Join(slices.Repeat([]string{printedZero(t.Elem)}, t.Len), " ") + "]"
	case table.Struct:
		return "{" + strings.Join(parts, " ") + "}"
	case table.String:
		return ""
	}
	return t.Kind.Format(0)
}

// callsFor lists calls of each of a table's accessors, with the results that the model gives.
func callsFor(t *table.Table, api table.API) (calls []call) {
	add := func(role table.Role, want string, args ...any) {
		if name := api.NameOf(role); name != "" {
			calls = append(calls, call{Func: name, Args: args, want: want})
		}
	}
	found, missed := "", "panic"
	switch zero := printedZero(t.Answer) + ";"; api.Outside {
	case table.OutsideOK:
		found, missed = "true;", zero+"false;"
	case table.OutsideError:
		found, missed = "<nil>;", zero+t.Name+": input out of range; want "+t.Domain.Describe(t.Inputs)+";"
	case table.OutsideZero:
		missed = zero
	case table.OutsideSolver:
		missed = "solver"
	}
	var all strings.Builder
	for entry := range t.Entries() {
		key, answer := t.Domain.Key(entry, nil), t.At(entry)
		args := argumentsFor(t, key)
		yielded := args
		if t.Spans() != nil {
			last := argumentsFor(t, t.LastKey(entry))
			yielded = slices.Concat(args, last)
			add(table.LookupRole, printed(answer)+";"+found, last...)
		}
		for _, arg := range yielded {
			fmt.Fprintf(&all, "%s;", arg)
		}
		all.WriteString(printed(answer) + ";")
		add(table.LookupRole, printed(answer)+";"+found, args...)
		add(table.LookupRole, printed(answer)+";"+found, args...)
		add(table.RefRole, printed(answer)+";", args...)
		if entry >= 300 && t.Domain.Listed() != nil { // enough near misses
			continue
		}
		if t.IgnoreCase {
			add(table.LookupRole, printed(answer)+";"+found, strings.ToUpper(key[0].Text))
		}
		if len(key) == 1 {
			add(table.BytesRole, printed(answer)+";"+found, []byte(key[0].Text))
		}
		if answer.Kind().IsList() {
			add(table.LenRole, fmt.Sprint(answer.Len(), ";"), args...)
			for i := range answer.Len() {
				add(table.AtRole, printed(answer.Elem(i))+";", append(slices.Clip(args), i)...)
			}
			add(table.AtRole, "panic", append(slices.Clip(args), answer.Len())...)
		}
		for _, near := range nearKeys(t, key) {
			if _, isKey := t.Domain.Find(near); !isKey {
				add(table.LookupRole, missed, argumentsFor(t, near)...)
			}
		}
	}
	add(table.CountRole, fmt.Sprint(t.Domain.Len(), ";"))
	add(table.AllRole, all.String())
	return calls
}
