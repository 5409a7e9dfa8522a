package stamp

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/build/constraint"
	"go/token"
	"path"
	"regexp"
	"slices"
	"sort"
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
	text := d.Text()
	words := strings.Fields(text)
	parts := []string{d.In.ImportPath, fmt.Sprint(d.File.Condition.Expr), text}
	for _, spec := range d.File.Imports {
		if name := nameOf(spec); name == "." || slices.Contains(words, name) {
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

var majorVersion = regexp.MustCompile(`[./]v\d+$`)

// nameOf is what a file calls an import. It goes by the path, since only some machines could ask the package.
func nameOf(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	return path.Base(majorVersion.ReplaceAllString(usercode.ImportPath(spec), ""))
}

// directive matches a comment that the compiler reads.
var directive = regexp.MustCompile(`^//(go:[a-z]|export )`)

// directivesAbove returns those between a declaration and the one before it.
func directivesAbove(d *usercode.Declaration) []string {
	var from token.Pos
	decls := d.File.Decls
	if before := sort.Search(len(decls), func(i int) bool { return decls[i].End() > d.At.Pos() }); before > 0 {
		from = decls[before-1].End()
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

// restOf covers what a package has apart from its declarations and its imports: its language, what its files tell
// the linker and the C compiler, and its other sources.
func (s *Stamper) restOf(p *gotool.Package) []string {
	parts := append(s.otherSourcesIn(p.Dir), p.Module.Language())
	for _, f := range s.filesIn(p) {
		add := func(text string) { parts = append(parts, fmt.Sprint(f.Condition.Expr, " ", text)) }
		for _, spec := range f.Imports {
			if usercode.ImportPath(spec) == "C" { // whose preamble is a comment
				add(hashText(withPlainLineEnds(f.Content[:spec.End()-f.FileStart])))
			}
		}
		for _, text := range directivesIn(f, f.FileStart, f.FileEnd) {
			if strings.HasPrefix(text, "//go:linkname") || strings.HasPrefix(text, "//go:debug") {
				add(text)
			}
		}
	}
	return parts
}
