package signature

import (
	"cmp"
	"fmt"
	"go/types"
	"strings"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/gotool"
)

// This file tells a user who has named too little of a source how to name all of it.

// explainUncalled is for a function that needs arguments, and has none.
func (c *checker) explainUncalled(found Func, f config.Func, function *types.Signature, frozen bool) error {
	var params []string
	for param := range function.Params().Variables() {
		params = append(params, cmp.Or(param.Name(), "_"))
	}
	call := f.Name + "(" + strings.Join(params, ", ") + ")"
	advice := c.adviseOn(found.Package, f, call, function.Results(), frozen)
	return fmt.Errorf("%s is a %s; call it with a value for each parameter%s", found, spell(function), advice)
}

// explainNoSource is for a value of a type that has no entries.
func (c *checker) explainNoSource(s *Source, f config.Func, t types.Type, frozen bool) error {
	rule := "keys takes a slice, an array, a map or an iter.Seq"
	if frozen {
		rule = "from takes a map, a slice or an array"
	}
	if way, ok := c.wayInto(t, s.Package, frozen); ok {
		rule += ", so name a field" + way.after(f.Prefix+f.Name+f.Args+f.Selectors())
	}
	return fmt.Errorf("%s gives the type %.200s; %s", s, spell(t), rule)
}

// adviseOn ends a message with the whole text for a call that has some results. It is empty if none of them
// leads to a source.
func (c *checker) adviseOn(p *gotool.Package, f config.Func, call string, results *types.Tuple, frozen bool) string {
	isLone := results.Len() == 1 || results.Len() == 2 && isError(results.At(1).Type())
	for i := range results.Len() {
		text := f.Prefix + call
		if !isLone {
			text += fmt.Sprintf("[%d]", i)
		}
		named := &Source{Func: Func{Package: p, Name: f.Name}, Fields: f.Fields}
		t, err := followFields(named, results.At(i).Type(), c.Load(p).Package)
		if err != nil {
			t = results.At(i).Type()
		} else if f.Fields != nil {
			text += "." + strings.Join(f.Fields, ".")
		}
		if way, ok := c.wayInto(t, p, frozen); ok {
			return way.after(text)
		}
	}
	return ""
}

// A way leads from a value to a source in it.
type way struct {
	fields      string // as in ".Stats.Codes"
	hasPointers bool   // as its answers
}

// after spells the way from where some text leads, with any other setting that it needs.
func (w way) after(text string) string {
	advice := fmt.Sprintf(", as in %.200q", text+w.fields)
	if w.hasPointers {
		advice += ", and set copy = false"
	}
	return advice
}

// wayInto finds the nearest source in a value that package p can read, and that would not be refused.
func (c *checker) wayInto(t types.Type, p *gotool.Package, frozen bool) (way, bool) {
	type place struct {
		typ    types.Type
		fields string
	}
	const mostPlaces = 1000 // since structs may point to each other
	places := []place{{typ: t}}
	for i := 0; i < min(len(places), mostPlaces); i++ {
		at := places[i]
		if s, ok := sourceOfType(at.typ, frozen); ok && c.canHold(s, p) {
			_, hasPointers := answerOf(s).Underlying().(*types.Pointer)
			return way{fields: at.fields, hasPointers: hasPointers}, true
		}
		for _, field := range fieldsOf(at.typ) {
			if field.Name() != "_" && (field.Exported() || field.Pkg().Path() == p.ImportPath) {
				places = append(places, place{typ: field.Type(), fields: at.fields + "." + field.Name()})
			}
		}
	}
	return way{}, false
}

// answerOf is the type of a source's answers. For one that lists only keys, any valid type will do.
func answerOf(s source) types.Type {
	if levels := nesting(s.holder); s.origin.IsFrozen() && len(levels) > 0 {
		return elemOf(levels[len(levels)-1])
	}
	if s.origin.IsFrozen() {
		return elemOf(s.holder)
	}
	return types.Typ[types.Bool]
}

// canHold reports whether a table can have the keys and the answers of a source in package p.
func (c *checker) canHold(s source, p *gotool.Package) bool {
	if s.key != nil && c.checkKey(s.key) != nil {
		return false
	}
	answer := answerOf(s)
	if pointer, ok := answer.Underlying().(*types.Pointer); ok {
		answer = pointer.Elem()
	}
	_, err := c.newConverter(p).convert(answer, "answer")
	return err == nil
}
