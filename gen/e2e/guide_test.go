//go:build linux

package e2e

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

var (
	heading = regexp.MustCompile(`(?m)^##+ `)
	// The line that opens a block has its language, its side of the port, and perhaps a file's name.
	guideBlock = regexp.MustCompile("(?s)```(\\w+) ?(before|after)? ?([^\n]*)\n(.*?)```")
)

// TestTheGuide builds a program from the code before each port, and one from the code
// after it. They must print the same.
func TestTheGuide(t *testing.T) {
	t.Parallel()
	guide, err := os.ReadFile("../../docs/guide.md")
	if err != nil {
		t.Fatal(err)
	}
	support, err := txtar.ParseFile("testdata/guide.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, section := range heading.Split(string(guide), -1) {
		if !strings.Contains(section, "```toml") {
			continue
		}
		t.Run(titleOf(section), func(t *testing.T) {
			t.Parallel()
			before := runPort(t, portFiles(t, section, support, "before"))
			after := runPort(t, portFiles(t, section, support, "after"))
			if before != after || before == "" {
				t.Errorf("before the port it prints\n%s\nand after it\n%s", before, after)
			}
		})
	}
}

func titleOf(section string) string {
	title, _, _ := strings.Cut(section, "\n")
	return title
}

// portFiles returns the module for one side of a section.
func portFiles(t *testing.T, section string, support *txtar.Archive, side string) map[string]string {
	t.Helper()
	files := map[string]string{"go.mod": "module m\n\ngo 1.24\n"}
	for i, block := range guideBlock.FindAllStringSubmatch(section, -1) {
		language, itsSide, name, code := block[1], block[2], block[3], block[4]
		if itsSide == "" && language != "text" {
			t.Fatalf("this block is neither before nor after:\n%s", code)
		}
		if itsSide == side {
			usual := map[string]string{"go": fmt.Sprintf("block%d.go", i), "toml": "answertable.toml", "sh": "script"}
			files[cmp.Or(name, usual[language])] += code
		}
	}
	for _, file := range support.Files {
		name := strings.TrimSuffix(path.Base(file.Name), "."+side)
		isOtherSide := path.Ext(name) == ".before" || path.Ext(name) == ".after"
		if path.Dir(file.Name) == titleOf(section) && !isOtherSide {
			files[name] += string(file.Data)
		}
	}
	for name, code := range files {
		if path.Ext(name) == ".go" {
			files[name] = asFile(code)
		}
	}
	return files
}

// asFile gives a fragment of Go its package clause and its imports.
func asFile(code string) string {
	var top string
	if strings.HasPrefix(code, "//go:build") {
		top, code, _ = strings.Cut(code, "\n")
	}
	top += "\n\npackage main\n\n"
	for pkg := range strings.FieldsSeq("fmt maps math math/bits slices sort strings time unicode") {
		if strings.Contains(code, path.Base(pkg)+".") {
			top += fmt.Sprintf("import %q\n", pkg)
		}
	}
	if strings.Contains(code, "//go:embed") {
		top += "import _ \"embed\"\n"
	}
	return top + code
}

// runPort generates a module's tables, runs its script, and returns what its program prints.
func runPort(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := newModule(t, files)
	environ := goEnviron(t)
	if files["answertable.toml"] != "" {
		if warnings := runWith(t, dir, environ, "answertable", "--quiet"); warnings != "" {
			t.Errorf("generate says: %s", warnings)
		}
	}
	runWith(t, dir, environ, "sh", "-ec", files["script"])
	return runWith(t, dir, environ, "go", "run", ".")
}
