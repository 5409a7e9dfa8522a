// Package gocode assembles the Go source of one table. jennifer builds the file,
// its imports and its types, and each fixed shape of code is a template; see
// [Scope.Fill]. Names are chosen so that none hides another, and users' text stays
// inside comments and string literals.
package gocode

import (
	"bytes"
	"fmt"
	"go/version"
	"strconv"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// Code is an expression, or statements, or a declaration. Nil is no code.
type Code = jen.Code

// Settings tell a file where it stands.
type Settings struct {
	Package  string
	Table    string          // whose name is part of every helper's
	Params   []string        // the names that the accessors' parameters should have
	Referred []string        // top-level names that function bodies use
	Declared map[string]bool // all the top-level names of the package
	// Library holds templates of helpers by their suffixes. Each is declared when
	// another template first mentions it.
	Library map[string]string
}

// A File is a Go file in the making.
type File struct {
	settings Settings
	source   *jen.File

	params  []string          // as they are spelt in the end
	locals  map[string]bool   // the parameters and variables of all functions
	imports map[string]string // names by import path

	helpers         []Code          // declarations that go below the others
	declaredHelpers map[string]bool // of those helpers
	typeNumbers     map[string]int  // tell the helpers of different types apart

	language string // the oldest version of Go that has all that the code uses
}

// NewFile returns a file with nothing in it.
func NewFile(settings Settings) *File {
	f := &File{
		settings:        settings,
		source:          jen.NewFile(settings.Package),
		locals:          map[string]bool{},
		imports:         map[string]string{},
		declaredHelpers: map[string]bool{},
		typeNumbers:     map[string]int{},
	}
	for _, name := range settings.Params {
		f.params = append(f.params, f.InAccessor().LocalName(name))
	}
	return f
}

// Declare adds a declaration below a doc comment.
func (f *File) Declare(doc string, declaration Code) {
	f.source.Line()
	f.source.Add(Documented(doc, declaration))
}

// The language versions that brought what generated code may use.
const (
	SignedShifts  = "go1.13"
	ArrayPointers = "go1.17" // converted from slices
	Generics      = "go1.18"
)

// Uses notes that the code needs a version of the language.
func (f *File) Uses(language string) {
	if version.Compare(language, f.language) > 0 {
		f.language = language
	}
}

// Language is the latest version that was given to Uses, or "".
func (f *File) Language() string { return f.language }

// ImportBlank imports a package for its effect alone.
func (f *File) ImportBlank(path string) { f.source.Anon(path) }

// Helper names the declaration with a suffix that is private to the file.
func (f *File) Helper(suffix string) Code { return jen.Id(naming.Helper(f.settings.Table, suffix)) }

// DeclareOnce returns the name of a helper, and declares it at its first use.
func (f *File) DeclareOnce(suffix string, declare func(name Code) Code) Code {
	name := f.Helper(suffix)
	if f.declaredHelpers[suffix] {
		return name
	}
	f.declaredHelpers[suffix] = true
	// Taking its place first puts a helper above those that it uses.
	place := len(f.helpers)
	f.helpers = append(f.helpers, nil)
	declaration := declare(name)
	f.helpers[place] = declaration
	return name
}

// DeclareFor is DeclareOnce for a helper of which each type has its own.
func (f *File) DeclareFor(t *table.Type, suffix string, declare func(name Code) Code) Code {
	number, known := f.typeNumbers[t.String()]
	if !known {
		number = len(f.typeNumbers)
		f.typeNumbers[t.String()] = number
	}
	return f.DeclareOnce(suffix+strconv.Itoa(number), declare)
}

// Text formats a declaration that the caller will append to the rendered file. The
// file imports what it needs.
func (f *File) Text(declaration Code) ([]byte, error) {
	var text bytes.Buffer
	if err := jen.Add(declaration).RenderWithFile(&text, f.source); err != nil {
		return nil, invalidCode(err)
	}
	return text.Bytes(), nil
}

// Render returns the Go file from its package clause on, as gofmt would have it.
// Nothing may be added afterwards.
func (f *File) Render() ([]byte, error) {
	for _, helper := range f.helpers {
		f.Declare("", helper)
	}
	var text bytes.Buffer
	if err := f.source.Render(&text); err != nil {
		return nil, invalidCode(err)
	}
	return WrapCode(text.Bytes())
}

// invalidCode cuts short an error that goes on to quote the whole file.
func invalidCode(err error) error {
	return fmt.Errorf("internal error: the generated code is invalid: %.200w", err)
}
