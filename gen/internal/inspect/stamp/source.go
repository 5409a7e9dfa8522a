package stamp

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/build/constraint"
	"go/scanner"
	"go/token"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/usercode"
)

// hashOf covers a declaration, and what gives its text a meaning: its package, its file's constraint,
// its directives, and the imports that it uses.
func (s *Stamper) hashOf(d *usercode.Declaration) string {
	if known, ok := s.declarations[d]; ok {
		return known
	}
	parts := []string{d.In.ImportPath, d.Kind.String(), d.Ident, fmt.Sprint(d.File.Condition.Expr)}
	var tokens []string
	for _, node := range d.Syntax() {
		tokens = append(tokens, tokensOf(string(d.File.TextOf(node))))
	}
	words := strings.Fields(strings.Join(tokens, " "))
	parts = append(parts, tokens...)
	if slices.Contains(words, "iota") {
		parts = append(parts, strconv.Itoa(d.Iota))
	}
	if spec, ok := d.Node.(*ast.ValueSpec); ok && len(spec.Values) == 1 {
		parts = append(parts, strconv.Itoa(d.Place)) // among the results of a call
	}
	for _, spec := range d.File.Imports {
		if name := s.nameOf(d.In, spec); name == "." || slices.Contains(words, name) {
			parts = append(parts, name+" "+usercode.ImportPath(spec))
		}
	}
	for _, directive := range directivesAbove(d) {
		parts = append(parts, directive)
		parts = append(parts, s.embeddedBy(directive, d.In.Dir)...)
	}
	s.declarations[d] = hashText(fmt.Sprintf("%q", parts))
	return s.declarations[d]
}

func hashText(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

// tokensOf spells Go code without its comments and its layout.
func tokensOf(code string) string {
	var source scanner.Scanner
	source.Init(token.NewFileSet().AddFile("", 1, len(code)), []byte(code), nil, 0)
	var words []string
	for {
		_, kind, literal := source.Scan()
		// A line may end before any closing bracket, with a comma or a semicolon that means nothing.
		closes := kind == token.RPAREN || kind == token.RBRACE || kind == token.RBRACK || kind == token.EOF
		if last := len(words) - 1; closes && last >= 0 && (words[last] == "," || words[last] == ";") {
			words = words[:last]
		}
		switch {
		case kind == token.EOF:
			return strings.Join(words, " ")
		case kind.IsLiteral():
			words = append(words, literal)
		default:
			words = append(words, kind.String())
		}
	}
}

var majorVersion = regexp.MustCompile(`[./]v\d+$`)

// nameOf is what a file calls an import. For a package of another module it goes by the path, since
// only some machines could ask the package itself.
func (s *Stamper) nameOf(p *gotool.Package, spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	if imported := s.index.Imported(p, spec); imported != nil && imported.IsLocal() {
		return imported.Name
	}
	return path.Base(majorVersion.ReplaceAllString(usercode.ImportPath(spec), ""))
}

// directive matches a comment that the compiler reads.
var directive = regexp.MustCompile(`^//(go:[a-z]|export )`)

// directivesAbove returns those between a declaration and the one before it.
func directivesAbove(d *usercode.Declaration) []string {
	var from token.Pos
	for _, decl := range d.File.Decls {
		if decl.End() <= d.At.Pos() {
			from = decl.End()
		}
	}
	if d.Group != nil && d.Iota > 0 {
		from = d.Group.Specs[d.Iota-1].End()
	}
	return directivesIn(d.File, max(from, d.File.Package), d.At.Pos())
}

func directivesIn(f *usercode.File, from, to token.Pos) []string {
	first := sort.Search(len(f.Comments), func(i int) bool { return f.Comments[i].End() > from })
	var found []string
	for _, group := range f.Comments[first:] {
		if group.Pos() > to {
			break
		}
		for _, comment := range group.List {
			isOfBuild := constraint.IsGoBuild(comment.Text) || strings.HasPrefix(comment.Text, "//go:generate")
			if directive.MatchString(comment.Text) && !isOfBuild {
				found = append(found, strings.TrimSpace(comment.Text))
			}
		}
	}
	return found
}

// godebugSetting matches one in a go.mod, where nothing else has an equals sign between two words.
var godebugSetting = regexp.MustCompile(`\w+=[\w.]+`)

// restOf covers what a linked package has apart from its declarations: its language, its imports that
// are there for their effects, what its files tell the linker and the C compiler, and its other sources.
func (s *Stamper) restOf(p *gotool.Package) []string {
	parts := append(s.otherSourcesIn(p.Dir), p.Module.Language())
	parts = append(parts, godebugSetting.FindAllString(string(s.read(filepath.Join(p.Module.Dir, "go.mod"))), -1)...)
	for _, f := range s.index.FilesOf(p) {
		add := func(text string) { parts = append(parts, fmt.Sprint(f.Condition.Expr, " ", text)) }
		for _, spec := range f.Imports {
			imported := usercode.ImportPath(spec)
			if spec.Name.String() == "_" && imported != "embed" || s.startsUp(p, spec) {
				add(imported)
			}
			if imported == "C" { // whose preamble is a comment
				add(hashText(withPlainLineEnds(f.Content[:spec.End()-f.FileStart])))
			}
		}
		for _, text := range directivesIn(f, f.FileStart, f.FileEnd) {
			if strings.HasPrefix(text, "//go:linkname") || strings.HasPrefix(text, "//go:debug") {
				add(text)
			}
		}
	}
	for i, part := range parts {
		parts[i] = p.ImportPath + " " + part
	}
	return parts
}

// startsUp reports whether an import may run code at start-up, other than the standard library's.
func (s *Stamper) startsUp(p *gotool.Package, spec *ast.ImportSpec) bool {
	if s.isOfOtherModule(p, spec) {
		return true
	}
	for linked := range s.index.Linked(s.index.Imported(p, spec)) {
		if s.index.StartUp(linked) != nil {
			return true
		}
	}
	return false
}
