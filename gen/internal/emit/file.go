// Package emit turns a table into Go source. It runs nothing and writes no file.
package emit

import (
	"bytes"
	"fmt"
	"strconv"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/header"
	"example.com/answertable/gen/internal/table"
)

// A Package is where a file goes.
type Package struct {
	Name     string
	Config   string          // path of the config from the package's directory
	Declared map[string]bool // top-level names, which imports must keep clear of
}

// An Accessor is what a file needs besides the table.
type Accessor struct {
	Outside config.Outside
	Doc     string
	Solver  table.Name
}

// A reader is all that a layout provides: unchecked reads of the entry that the
// accessor's parameters select.
type reader interface {
	// answer is the caller's own copy.
	answer() jen.Code
	// length and element serve arrays and slices. element panics out of range.
	length() jen.Code
	element(i jen.Code) jen.Code
}

// A file is one table's source in the making.
type file struct {
	*jen.File
	*scope
	table.Schema
	Accessor
	helpers []jen.Code      // go below the accessors
	roles   map[string]bool // of the helpers declared so far
	numbers map[string]int  // tell the helpers of different types apart
}

// File returns the generated file for a table, and the overflows for which that
// file fails a 32-bit build.
func File(pkg Package, accessor Accessor, t *table.Table) ([]byte, []table.Overflow, error) {
	f := newFile(pkg, accessor, t.Schema)
	for _, line := range header.Lines(pkg.Config, t) {
		f.HeaderComment(line)
	}
	overflows := t.Overflows()
	if t.Layout == table.Rows {
		f.addAccessors(rowsReader{f})
		f.addGuards(overflows)
		f.addRows(t)
		source, err := f.render()
		return source, overflows, err
	}
	packed := newPackedReader(f, t.Answers)
	f.addAccessors(packed)
	f.addGuards(overflows)
	source, err := f.render()
	return packed.appendData(source), overflows, err
}

func newFile(pkg Package, accessor Accessor, schema table.Schema) *file {
	source := jen.NewFile(pkg.Name)
	return &file{File: source, scope: newScope(source, pkg, accessor, schema), Schema: schema, Accessor: accessor,
		roles: map[string]bool{}, numbers: map[string]int{}}
}

// declareOnce returns the name of a helper, and declares it at its first use.
func (f *file) declareOnce(role string, declare func(name jen.Code) jen.Code) *jen.Statement {
	if !f.roles[role] {
		f.roles[role] = true
		slot := len(f.helpers) // ahead of the helpers that it uses
		f.helpers = append(f.helpers, nil)
		declaration := declare(f.helper(role))
		f.helpers[slot] = declaration
	}
	return f.helper(role)
}

// declareFor is declareOnce for a helper that each type has its own of.
func (f *file) declareFor(t *table.Type, role string, declare func(name jen.Code) jen.Code) *jen.Statement {
	if _, known := f.numbers[t.String()]; !known {
		f.numbers[t.String()] = len(f.numbers)
	}
	return f.declareOnce(role+strconv.Itoa(f.numbers[t.String()]), declare)
}

// addGuards makes a 32-bit build fail rather than truncate.
func (f *file) addGuards(overflows []table.Overflow) {
	for _, overflow := range overflows {
		f.Line().Commentf("// The table needs a 64-bit %s for %s.", overflow.Kind, overflow.Where)
		f.Const().Id("_").Id(overflow.Kind.String()).Op("=").Op(overflow.Kind.Format(overflow.Word))
	}
}

func (f *file) render() ([]byte, error) {
	for _, helper := range f.helpers {
		f.Line().Add(helper)
	}
	var source bytes.Buffer
	if err := f.Render(&source); err != nil {
		// The error goes on to quote the whole file.
		return nil, fmt.Errorf("internal error: the generated code is invalid: %.200w", err)
	}
	return source.Bytes(), nil
}
