package solve

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"

	"example.com/answertable/gen/internal/solve/gotool"
)

// editSources overlays each of a package's own files to which change makes a difference.
func (r *Runner) editSources(overlay gotool.Overlay, p *gotool.Package, change func(source []byte) []byte) error {
	for _, path := range p.Sources() {
		if _, isGenerated := r.stubs[path]; isGenerated {
			continue
		}
		source, err := r.sourceToEdit(overlay, path)
		if err != nil {
			return err
		}
		if changed := change(bytes.Clone(source)); !bytes.Equal(changed, source) {
			overlay[path] = changed
		}
	}
	return nil
}

// sourceToEdit returns a file as earlier edits have left it.
func (r *Runner) sourceToEdit(overlay gotool.Overlay, path string) ([]byte, error) {
	if source, isEdited := overlay[path]; isEdited {
		return source, nil
	}
	source, err := r.tool.ReadFile(path)
	// Without the directive, compiler errors would name the temporary copy.
	directive := []byte("//line " + path + ":1:1\n")
	return append(directive, bytes.TrimPrefix(source, []byte("\uFEFF"))...), err
}

// hideMain renames func main to _, keeping every position, so that the driver's can
// take its place. An init function would not do, since it might run before the user's own.
func hideMain(source []byte) []byte {
	positions := token.NewFileSet()
	file, _ := parser.ParseFile(positions, "", source, parser.SkipObjectResolution) // the compiler reports errors
	for _, decl := range file.Decls {
		if f, ok := decl.(*ast.FuncDecl); ok && f.Recv == nil && f.Name.Name == "main" {
			copy(source[positions.Position(f.Name.Pos()).Offset:], "_   ")
		}
	}
	return source
}
