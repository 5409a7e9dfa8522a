package generate

import (
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/inspect/planning"
	"example.com/answertable/gen/internal/outdir"
)

// checkKeptImports refuses a table that needs a name which an older generated file imports,
// unless the run replaces that file. A fresh one would give its import another name.
func checkKeptImports(tables []*planning.Plan, replaced []string) error {
	importers := map[string]map[string]string{} // by output directory
	for _, t := range tables {
		dir := t.Config.Output
		if importers[dir] == nil {
			importers[dir] = keptImporters(dir, replaced)
		}
		for _, d := range t.Declarations() {
			if file := importers[dir][d.Name]; file != "" {
				return fmt.Errorf("table %s needs the name %s, which %s imports; regenerate that file too",
					t.Name, d.Name, config.ShortPath(file))
			}
		}
	}
	return nil
}

// keptImporters returns the generated files in dir that are not replaced, by the names
// that they import. It passes over what cannot be read, since that does not build anyway.
func keptImporters(dir string, replaced []string) map[string]string {
	importers := map[string]string{}
	survey, _ := outdir.Look(os.DirFS(dir), ".")
	for _, generated := range survey.Generated {
		file := filepath.Join(dir, generated.Path)
		if filepath.Ext(file) != ".go" || slices.Contains(replaced, file) {
			continue
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly)
		if err != nil {
			continue
		}
		for _, spec := range parsed.Imports {
			if spec.Name != nil {
				importers[spec.Name.Name] = file
				continue
			}
			importPath, _ := strconv.Unquote(spec.Path.Value)
			importers[path.Base(importPath)] = file
		}
	}
	return importers
}
