package format

import (
	"go/build/constraint"
	"go/version"
	"regexp"
	"strings"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/format/encoding"
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// Nearly every function here uses these two.
type (
	code  = gocode.Code
	holes = gocode.Holes
)

// A codeWriter writes one table's Go file. Each is inside one kind of function, which
// decides how local names are spelt.
type codeWriter struct {
	gocode.Scope
	table.API
	options     Options
	headerLines []string // nil in a stub
	layout      layout   // nil in a stub
	// keyInBytes is set inside the accessor whose string input is a []byte.
	keyInBytes bool
}

// newCodeWriter returns a writer that is inside an accessor.
func newCodeWriter(options Options, headerLines []string, l layout) codeWriter {
	settings := gocode.Settings{
		Package:  options.Package,
		Table:    options.API.Name,
		Referred: referredNames(options),
		Declared: options.Declared,
		Library:  library,
	}
	for _, in := range options.API.Inputs {
		settings.Params = append(settings.Params, in.Name)
	}
	scope := gocode.NewFile(settings).InAccessor()
	return codeWriter{Scope: scope, API: options.API, options: options, headerLines: headerLines, layout: l}
}

// referredNames lists the package's names that the bodies of functions may use.
func referredNames(options Options) []string {
	var names []string
	for _, d := range options.API.Declarations() {
		if d.Role.IsBound() || d.Role == table.ErrRole {
			names = append(names, d.Name)
		}
	}
	if options.Solver.Path == "" {
		names = append(names, options.Solver.Ident)
	}
	for _, t := range options.API.NamedTypes() {
		if t.Name.Path == "" {
			names = append(names, t.Name.Ident)
		}
	}
	return names
}

// inHelper returns a writer for a function that lacks the accessors' parameters.
func (w codeWriter) inHelper() codeWriter {
	w.Scope = w.InHelper()
	return w
}

// helperFunc returns the name of a helper function, and declares it at its first use.
func (w codeWriter) helperFunc(suffix string, declare func(w codeWriter, name code) code) code {
	return w.DeclareOnce(suffix, func(name code) code { return declare(w.inHelper(), name) })
}

// documented puts a sentence that starts with a helper's name above its declaration.
func (w codeWriter) documented(suffix, predicate string, declaration code) code {
	return gocode.Documented(gocode.Prose(naming.Helper(w.Name, suffix)+" "+predicate+"."), declaration)
}

// bit turns a bool of some type into an int.
func (w codeWriter) bit(t *table.Type, value code) code {
	if t.Name != nil {
		value = jen.Bool().Call(value)
	}
	return w.Fill(`_bit($value)`, holes{"value": value})
}

// withInputTypes makes a list of parameters, from a name for each input.
func (w codeWriter) withInputTypes(names []code) []code {
	params := make([]code, len(names))
	for i, name := range names {
		params[i] = jen.Add(name, w.Type(w.Inputs[i].Type))
	}
	return params
}

// goFile finishes the Go file, and puts the comments that open it above the package
// clause.
func (w codeWriter) goFile() (File, error) {
	body, err := w.Render()
	if err != nil {
		return File{}, err
	}
	var opening strings.Builder
	paragraph := func(lines ...string) { opening.WriteString(strings.Join(lines, "\n") + "\n\n") }
	if w.options.Header != "" {
		paragraph(gocode.CommentLines(commentMarks.ReplaceAllString(w.options.Header, ""))...)
	}
	if w.headerLines != nil {
		paragraph(w.headerLines...)
	}
	if build := w.build(); build != nil {
		paragraph("//go:build " + build.String())
	}
	return File{Name: naming.File(w.Name), Content: append([]byte(opening.String()), body...)}, nil
}

// build is the file's constraint, or nil. Where the module's go line is too old for the
// code, the constraint also names a later version, which then applies to this file alone.
func (w codeWriter) build() constraint.Expr {
	if version.Compare(w.Language(), w.options.Language) <= 0 {
		return w.options.Build
	}
	later := &constraint.TagExpr{Tag: w.Language()}
	if w.options.Build == nil {
		return later
	}
	return &constraint.AndExpr{X: later, Y: w.options.Build}
}

// commentMarks come with a header that is pasted from another file.
var commentMarks = regexp.MustCompile(`(?m)^// ?`)

// loader returns a writer for the load of one integer.
func (w codeWriter) loader() *encoding.Loader { return encoding.NewLoader(w.Scope, w) }

// ByteAt implements [encoding.Store].
func (w codeWriter) ByteAt(suffix string, offset gocode.Operand) code {
	return w.layout.byteAt(w, suffix, offset)
}

// BytesAt implements [encoding.Store].
func (w codeWriter) BytesAt(suffix string, bounds ...code) code {
	return w.layout.bytesAt(w, suffix, bounds...)
}
