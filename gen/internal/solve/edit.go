package solve

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"

	"example.com/answertable/gen/internal/gotool"
)

// editGoFiles overlays each of a package's own files to which change makes a difference.
func (r *Runner) editGoFiles(overlay gotool.Overlay, p *gotool.Package, change func(content []byte) []byte) error {
	for _, path := range p.GoFilePaths() {
		if _, isGenerated := r.stubs[path]; isGenerated {
			continue
		}
		content, err := r.contentToEdit(overlay, path)
		if err != nil {
			return err
		}
		if changed := change(bytes.Clone(content)); !bytes.Equal(changed, content) {
			overlay[path] = changed
		}
	}
	return nil
}

// contentToEdit returns a file as earlier edits have left it.
func (r *Runner) contentToEdit(overlay gotool.Overlay, path string) ([]byte, error) {
	if content, isEdited := overlay[path]; isEdited {
		return content, nil
	}
	content, err := r.tool.ReadFile(path)
	// Without the directive, compiler errors would name the temporary copy.
	directive := []byte("//line " + path + ":1:1\n")
	return append(directive, bytes.TrimPrefix(content, []byte("\uFEFF"))...), err
}

// hideMain renames func main to _, keeping every position, so that the driver's can
// take its place. An init function would not do, since it might run before the user's own.
func hideMain(content []byte) []byte {
	positions := token.NewFileSet()
	file, _ := parser.ParseFile(positions, "", content, parser.SkipObjectResolution) // the compiler reports errors
	for _, decl := range file.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Recv == nil && f.Name.Name == "main" {
			copy(content[positions.Position(f.Name.Pos()).Offset:], "_   ")
		}
	}
	return content
}
