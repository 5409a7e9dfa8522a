package format

import (
	"go/build/constraint"
	"go/version"
	"regexp"
	"strings"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// Nearly every function here uses these.
type (
	codeWriter = lookup.Writer
	code       = gocode.Code
	holes      = gocode.Holes
)

// newCodeWriter returns a writer that is inside an accessor.
func newCodeWriter(options Options, headerLines []string, data lookup.Data) codeWriter {
	settings := gocode.Settings{
		Package:  options.Package,
		Table:    options.API.Name,
		Referred: referredNames(options),
		Declared: options.Declared,
		Library:  lookup.Library,
	}
	for _, in := range options.API.Inputs {
		settings.Params = append(settings.Params, in.Name)
	}
	scope := gocode.NewFile(settings).InAccessor()
	return codeWriter{Scope: scope, API: options.API, Header: headerLines, Data: data}
}

// referredNames lists the package's names that the bodies of functions may use.
func referredNames(options Options) []string {
	var names []string
	for _, d := range options.API.Declarations() {
		if d.Role.IsBound() || d.Role == table.ErrRole {
			names = append(names, d.Name)
		}
	}
	if options.Code.Path == "" {
		names = append(names, options.Code.Ident)
	}
	for _, t := range options.API.NamedTypes() {
		if t.Name.Path == "" {
			names = append(names, t.Name.Ident)
		}
	}
	return names
}

// goFile finishes the Go file, and puts the comments that open it above the package
// clause.
func goFile(w codeWriter, options Options) (File, error) {
	body, err := w.Render()
	if err != nil {
		return File{}, err
	}
	var opening strings.Builder
	paragraph := func(lines ...string) { opening.WriteString(strings.Join(lines, "\n") + "\n\n") }
	if options.Header != "" {
		paragraph(gocode.CommentLines(commentMarks.ReplaceAllString(options.Header, ""))...)
	}
	if w.Header != nil {
		paragraph(w.Header...)
	}
	if build := buildOf(w, options); build != nil {
		paragraph("//go:build " + build.String())
	}
	return File{Name: naming.File(w.Name), Content: append([]byte(opening.String()), body...)}, nil
}

// buildOf is the file's constraint, or nil. Where the module's go line is too old for the
// code, the constraint also names a later version, which then applies to this file alone.
func buildOf(w codeWriter, options Options) constraint.Expr {
	if version.Compare(w.Language(), options.Language) <= 0 {
		return options.Build
	}
	later := &constraint.TagExpr{Tag: w.Language()}
	if options.Build == nil {
		return later
	}
	return &constraint.AndExpr{X: later, Y: options.Build}
}

// commentMarks come with a header that is pasted from another file.
var commentMarks = regexp.MustCompile(`(?m)^// ?`)
