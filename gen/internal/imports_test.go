package internal

import (
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// mayImport lists, for each folder, the others that its packages may import. The
// parts meet only in table, apart from solve running what inspect has planned, and review
// reading files through format.
var mayImport = map[string][]string{
	"table":    {},
	"scratch":  {},
	"git":      {},
	"parallel": {},
	"config":   {"table"},
	"gotool":   {"config", "scratch"},

	"inspect": {"table", "config", "gotool", "parallel"},
	"solve":   {"table", "config", "gotool", "inspect", "scratch", "parallel"},
	"format":  {"table", "parallel"},
	"review":  {"table", "config", "format", "outdir", "git", "parallel"},

	"outdir":   {"table", "config", "format", "scratch"},
	"generate": {"table", "config", "gotool", "inspect", "solve", "format", "review", "outdir", "git"},
	"cli":      {"table", "config", "solve", "format", "review", "outdir", "generate", "scratch"},
}

// layers lists packages in the order in which they build on each other. None may import
// one that is later in its list.
var layers = [][]string{
	{
		"format/gocode", "format/phf", "format/header", "format/blob", "format/encoding", "format/lookup",
		"format/order", "format/symmetry", "format/array", "format/diagram", "format/keyed", "format/spans",
		"format",
	},
	{
		"inspect/builds", "inspect/usercode", "inspect/unit", "inspect/writes", "inspect/reach", "inspect/varying",
		"inspect/stamp",
		"inspect/signature", "inspect/planning", "solve",
	},
}

// importsOf fails if there is no such package, so that no rule can pass on nothing.
func importsOf(t *testing.T, dir string) []string {
	t.Helper()
	p, err := build.ImportDir(dir, 0)
	if err != nil {
		t.Errorf("there is no package %s: %v", dir, err)
	}
	return p.Imports
}

func TestEveryFolderExists(t *testing.T) {
	for folder, others := range mayImport {
		for _, name := range append(others, folder) {
			if _, err := os.Stat(name); err != nil {
				t.Error(err)
			}
		}
	}
}

func TestCheckingASignatureIsApartFromPlanning(t *testing.T) {
	for _, path := range importsOf(t, "inspect/signature") {
		if strings.HasSuffix(path, "/reach") || strings.HasSuffix(path, "/stamp") {
			t.Errorf("signature imports %s", path)
		}
	}
}

const module = "example.com/answertable/"

func TestPackagesBuildOnEachOtherInOrder(t *testing.T) {
	for _, order := range layers {
		for i, dir := range order {
			imports := importsOf(t, dir)
			for _, later := range order[i+1:] {
				if slices.Contains(imports, module+"gen/internal/"+later) {
					t.Errorf("%s imports %s", dir, later)
				}
			}
		}
	}
}

func TestGenerateNeedsOnlyDiffOfReview(t *testing.T) {
	for _, path := range importsOf(t, "generate") {
		if strings.Contains(path, "/review/") && !strings.HasSuffix(path, "/review/diff") {
			t.Errorf("generate imports %s", path)
		}
	}
}

func TestImportRules(t *testing.T) {
	folder := func(path string) string { return strings.Split(filepath.ToSlash(path), "/")[0] }
	err := filepath.WalkDir(".", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || dir == "." {
			return err
		}
		if entry.Name() == "testdata" {
			return fs.SkipDir
		}
		allowed, known := mayImport[folder(dir)]
		if !known {
			t.Errorf("%s is in no known folder", dir)
		}
		if files, _ := filepath.Glob(filepath.Join(dir, "*.go")); files == nil { // it holds only other packages
			return nil
		}
		for _, path := range importsOf(t, dir) {
			imported := folder(strings.TrimPrefix(path, module+"gen/internal/"))
			if strings.HasPrefix(path, module) && imported != folder(dir) && !slices.Contains(allowed, imported) {
				t.Errorf("%s imports %s", dir, path)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
