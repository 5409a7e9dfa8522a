package solve

import (
	"bytes"
	"go/token"
	"path/filepath"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/solve/gotool"
	"example.com/answertable/gen/internal/solve/signature"
)

// Exported is the name by which another package calls f while solving.
func Exported(f signature.Func) string {
	if token.IsExported(f.Name) {
		return f.Name
	}
	return "Answertable_" + f.Name
}

// Hooks returns the files that make the [Exported] names exist.
func Hooks(tables []*signature.Table) (gotool.Overlay, error) {
	files := map[*gotool.Package]*jen.File{}
	hooked := map[signature.Func]bool{}
	for _, t := range tables {
		for _, f := range t.Funcs() {
			if token.IsExported(f.Name) || hooked[f] {
				continue
			}
			if files[f.Package] == nil {
				files[f.Package] = jen.NewFile(f.Package.Name)
			}
			files[f.Package].Var().Id(Exported(f)).Op("=").Id(f.Name)
			hooked[f] = true
		}
	}
	overlay := gotool.Overlay{}
	for p, file := range files {
		if err := put(overlay, filepath.Join(p.Dir, driver.GeneratedPrefix+"hooks.go"), file); err != nil {
			return nil, err
		}
	}
	return overlay, nil
}

func put(overlay gotool.Overlay, path string, file *jen.File) error {
	var source bytes.Buffer
	err := file.Render(&source)
	overlay[path] = source.Bytes()
	return err
}
