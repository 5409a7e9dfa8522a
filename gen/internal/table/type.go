package table

import (
	"errors"
	"slices"
	"strconv"
	"strings"
)

// A Type is the shape of an input or an answer. It never contains itself.
type Type struct {
	Kind   Kind
	Name   *Name   // nil for an unnamed type
	Len    int     // Array
	Elem   *Type   // Array, Slice
	Fields []Field // Struct
	// Sizeof and Alignof are Go's, on a 64-bit target. Only a type from user code has them.
	Sizeof, Alignof int64
}

// A Name is what the generated package calls a type.
type Name struct {
	Path      string // import path; empty for the generated package's own types, byte and rune
	Qualifier string // stands for Path, and for no other path in the same schema
	Ident     string
	Args      []*Type // type arguments
	Constants []Constant
	// Shape is the underlying type as Go would spell it, if a guard can hold the type to that.
	Shape   *Type
	IsFlags bool // the constants are bits, which a value may combine
}

// A Field is one field of a struct. Embedded and Tag are kept only for unnamed
// structs, whose identity depends on them.
type Field struct {
	Name     string
	Type     *Type
	Embedded bool
	Tag      string
}

// Predeclared returns the predeclared type of that name, or nil if there is
// none that a table can hold.
func Predeclared(name string) *Type {
	switch name {
	case "byte":
		return &Type{Kind: Uint8, Name: &Name{Ident: name}}
	case "rune":
		return &Type{Kind: Int32, Name: &Name{Ident: name}}
	}
	for kind := Bool; kind <= String; kind++ {
		if kind.String() == name {
			return &Type{Kind: kind}
		}
	}
	return nil
}

// String spells the type in Go syntax, on one line.
func (t *Type) String() string {
	if t.Name == nil {
		return t.Underlying()
	}
	name := t.Name.Ident
	if t.Name.Qualifier != "" {
		name = t.Name.Qualifier + "." + name
	}
	if len(t.Name.Args) == 0 {
		return name
	}
	args := make([]string, len(t.Name.Args))
	for i, arg := range t.Name.Args {
		args[i] = arg.String()
	}
	return name + "[" + strings.Join(args, ", ") + "]"
}

// Underlying spells the type without its own name.
func (t *Type) Underlying() string {
	switch t.Kind {
	case Array:
		return "[" + strconv.Itoa(t.Len) + "]" + t.Elem.String()
	case Slice:
		return "[]" + t.Elem.String()
	case Struct:
		fields := make([]string, len(t.Fields))
		for i, field := range t.Fields {
			fields[i] = field.Type.String()
			if !field.Embedded {
				fields[i] = field.Name + " " + fields[i]
			}
			if field.Tag != "" {
				fields[i] += " " + strconv.QuoteToASCII(field.Tag)
			}
		}
		return "struct{" + strings.Join(fields, "; ") + "}"
	default:
		return t.Kind.String()
	}
}

// EmbeddedName is the name of a struct field that embeds the type.
func (t *Type) EmbeddedName() string {
	if t.Name != nil {
		return t.Name.Ident
	}
	return t.Kind.String()
}

// ErrTooComplex refuses a type over MaxTypeDepth or MaxTypeNodes.
var ErrTooComplex = errors.New("the type is nested over 64 deep or has over 16,384 fields in all")

// CheckComplexity refuses a type that would take too long to walk. Types share
// their inner types, so a short definition can describe a vast one.
func (t *Type) CheckComplexity() error {
	nodes := 0
	var fits func(t *Type, depth int) bool
	fits = func(t *Type, depth int) bool {
		nodes++
		if nodes > MaxTypeNodes || depth > MaxTypeDepth {
			return false
		}
		return !slices.ContainsFunc(t.mentions(), func(inner *Type) bool { return !fits(inner, depth+1) })
	}
	if !fits(t, 0) {
		return ErrTooComplex
	}
	return nil
}

// HasSlices reports whether copying a value would leave memory shared.
func (t *Type) HasSlices() bool {
	return t.Kind == Slice || !t.IsEmpty() && slices.ContainsFunc(t.children(), (*Type).HasSlices)
}

// IsByteArray reports whether t is an array of plain bytes, and has any.
func (t *Type) IsByteArray() bool {
	return t.Kind == Array && t.Len > 0 && t.Elem.Kind == Uint8 && Predeclared(t.Elem.String()) != nil
}

// IsEmpty reports whether t is a struct with no fields or an array with no
// elements.
func (t *Type) IsEmpty() bool {
	return t.Kind == Array && t.Len == 0 || t.Kind == Struct && len(t.Fields) == 0
}

func (t *Type) children() []*Type {
	if t.Elem != nil {
		return []*Type{t.Elem}
	}
	types := make([]*Type, len(t.Fields))
	for i, field := range t.Fields {
		types[i] = field.Type
	}
	return types
}

// mentions is children and type arguments.
func (t *Type) mentions() []*Type {
	if t.Name == nil {
		return t.children()
	}
	return slices.Concat(t.Name.Args, t.children())
}
