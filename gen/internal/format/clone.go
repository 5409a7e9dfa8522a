package format

import (
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/table"
)

const cloneFunc = `
func $name(v $T) $T {
	$cloneItself
	$cloneParts
	return v
}`

// cloneSlice keeps nil and empty apart.
const cloneSlice = `v = append(v[:0:0], v...)`

const cloneElements = `
for i := range v {
	v[i] = $clone(v[i])
}`

const cloneField = `v.$field = $clone(v.$field)`

// clone returns value with every slice in it copied, unless the table is to share them.
func (w codeWriter) clone(t *table.Type, value code) code {
	if w.NoCopy || !t.HasSlices() {
		return value
	}
	return gocode.Call(w.inHelper().cloneFuncFor(t), value)
}

func (w codeWriter) cloneFuncFor(t *table.Type) code {
	return w.DeclareFor(t, "clone", func(name code) code {
		var itself code
		if t.Kind == table.Slice {
			itself = w.Fill(cloneSlice, nil)
		}
		var parts []code
		if t.Elem != nil && t.Elem.HasSlices() {
			parts = append(parts, w.Fill(cloneElements, holes{"clone": w.cloneFuncFor(t.Elem)}))
		}
		for _, field := range t.Fields {
			if field.Type.HasSlices() {
				clone := w.cloneFuncFor(field.Type)
				parts = append(parts, w.Fill(cloneField, holes{"field": gocode.Name(field.Name), "clone": clone}))
			}
		}
		return w.Fill(cloneFunc, holes{
			"name":        name,
			"T":           w.Type(t),
			"cloneItself": itself,
			"cloneParts":  gocode.Lines(parts...),
		})
	})
}
