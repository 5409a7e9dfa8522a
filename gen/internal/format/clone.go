package format

import (
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/table"
)

const cloneFunc = `
func $name($v $T) $T {
	$cloneItself
	$cloneParts
	return $v
}`

// cloneSlice keeps nil and empty apart.
const cloneSlice = `$v = append($v[:0:0], $v...)`

const cloneElements = `
for i := range $v {
	$v[i] = $clone($v[i])
}`

const cloneField = `$v.$field = $clone($v.$field)`

// clone returns value with every slice in it copied, unless the table is to share them.
func clone(w codeWriter, t *table.Type, value code) code {
	if w.NoCopy || !t.HasSlices() {
		return value
	}
	return gocode.Call(cloneFuncFor(w.ForHelper(), t), value)
}

func cloneFuncFor(w codeWriter, t *table.Type) code {
	return w.DeclareFor(t, "clone", func(name code) code {
		v := w.Local("v")
		var itself code
		if t.Kind == table.Slice {
			itself = w.Fill(cloneSlice, holes{"v": v})
		}
		var parts []code
		if t.Elem != nil && t.Elem.HasSlices() {
			parts = append(parts, w.Fill(cloneElements, holes{"v": v, "clone": cloneFuncFor(w, t.Elem)}))
		}
		for _, field := range t.Fields {
			if field.Type.HasSlices() {
				given := holes{"v": v, "field": gocode.Name(field.Name), "clone": cloneFuncFor(w, field.Type)}
				parts = append(parts, w.Fill(cloneField, given))
			}
		}
		return w.Fill(cloneFunc, holes{
			"name":        name,
			"v":           v,
			"T":           w.Type(t),
			"cloneItself": itself,
			"cloneParts":  gocode.Lines(parts...),
		})
	})
}
