package usercode

import (
	"bytes"
	"go/ast"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/gotool"
)

// Namers lists the declarations of some packages that may name a declaration, or select it if it is a method.
func (x *Index) Namers(d *Declaration, packages []*gotool.Package) []*Declaration {
	var namers []*Declaration
	for _, p := range packages {
		for _, other := range x.contentsOf(p).withWord(d.At.Name) {
			mentions := x.MentionsOf(other)
			if slices.Contains(mentions.Names, d.Name) || d.Receiver != "" && mentions.Selected[d.At.Name] {
				namers = append(namers, other)
			}
		}
	}
	return namers
}

// withWord lists the declarations that have an identifier anywhere in them.
func (c *Contents) withWord(word string) []*Declaration {
	if c.byWord == nil {
		c.byWord = map[string][]*Declaration{}
		for _, d := range c.All {
			c.addWords(d)
		}
	}
	return c.byWord[word]
}

func (c *Contents) addWords(d *Declaration) {
	for _, root := range d.Syntax() {
		for node := range ast.Preorder(root) {
			ident, ok := node.(*ast.Ident)
			if !ok {
				continue
			}
			if known := c.byWord[ident.Name]; len(known) == 0 || known[len(known)-1] != d {
				c.byWord[ident.Name] = append(known, d)
			}
		}
	}
}

// PackagesNaming lists the packages that may name a declaration: its own, and if it is exported, those of some
// modules whose text has its name.
func (x *Index) PackagesNaming(d *Declaration, modules ...*gotool.Module) []*gotool.Package {
	found := []*gotool.Package{d.In}
	if !d.At.IsExported() || d.In.Name == "main" {
		return found
	}
	for _, module := range modules {
		texts := x.textsOf(module)
		for _, path := range slices.Sorted(maps.Keys(texts)) {
			if !bytes.Contains(texts[path], []byte(d.At.Name)) {
				continue
			}
			inModule := filepath.ToSlash(strings.TrimPrefix(filepath.Dir(path), module.Dir))
			if p := x.PackageIn(module, module.Path+inModule); p != nil && !slices.Contains(found, p) {
				found = append(found, p)
			}
		}
	}
	return found
}

// textsOf reads a module's Go files, apart from its tests.
func (x *Index) textsOf(module *gotool.Module) map[string][]byte {
	if x.texts[module.Dir] == nil {
		texts := map[string][]byte{}
		for _, path := range x.Tool.GoFilesBeneath(module.Dir) {
			if !strings.HasSuffix(path, "_test.go") && !x.IsGenerated(path) {
				texts[path], _ = x.Tool.ReadFile(path) // no build has a file that cannot be read
			}
		}
		x.texts[module.Dir] = texts
	}
	return x.texts[module.Dir]
}

// IsInTests reports whether the tests of a declaration's package have its name.
func (x *Index) IsInTests(d *Declaration) bool {
	name := regexp.MustCompile(`\b` + d.At.Name + `\b`)
	return slices.ContainsFunc(x.FilesIn(d.In.Dir), func(f *File) bool { return f.IsTest && name.Match(f.Content) })
}
