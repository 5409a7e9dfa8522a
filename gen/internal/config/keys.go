package config

import (
	"fmt"
	"go/token"
	"iter"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/config/suggest"
	"example.com/answertable/gen/internal/table/naming"
)

// maxHeaderBytes keeps the line that marks a file as generated near its start.
const maxHeaderBytes = 16 << 10

var (
	topKeys   = []string{"output", "package", "header", "tables"}
	tableKeys = []string{
		"solver", "from", "span", "params", "setup", "verify", "inputs", "keys", "ignore_case", "outside", "doc",
		"build", "layout", "optimize", "ref", "copy", "radix", "parallel", "cache", "files", "unaffected_by",
	}
)

func (c *Config) readTop(root Place) {
	for key, at := range c.fixedKeys(root, topKeys) {
		switch key {
		case "output":
			c.OutputAt = at
			if path, ok := c.path(at); ok {
				c.Output = c.resolve(path)
			}
		case "package":
			c.PackageAt = at
			c.readPackage(at)
		case "header":
			c.readHeader(at)
		case "tables":
			c.readTables(at)
		}
	}
}

func (c *Config) readHeader(at Place) {
	c.Header, _ = c.text(at)
	if len(c.Header) > maxHeaderBytes {
		c.Problems.Addf(at, "header is over the limit of 16 KiB; refer to a licence file instead")
	}
	if line := constraintLine.FindString(c.Header); line != "" {
		c.Header = strings.TrimSpace(constraintLine.ReplaceAllString(c.Header, "")) // which go vet would report
		message := fmt.Sprintf("header holds the build constraint %.60q, which has no effect there, and is left out; "+
			`remove it, and set build in each table, as in build = "!minimal"`, strings.TrimSpace(line))
		c.Warnings = append(c.Warnings, (&TextError{at.doc.path, at.line(), message}).Error())
	}
}

// constraintLine matches a build constraint of either spelling, with or without its slashes.
var constraintLine = regexp.MustCompile(`(?m)^[/ \t]*(go:build|\+build)[ \t].*\n?`)

func (c *Config) readPackage(at Place) {
	name, ok := c.text(at)
	if ok && (!token.IsIdentifier(name) || name == "_") {
		c.Problems.Addf(at, `package %q is not a Go package name; use letters and digits, as in "tables"`, name)
		return
	}
	c.Package = name
}

func (c *Config) readTables(section Place) {
	if ok := c.expectSection(section, "[tables.Name]"); !ok {
		return
	}
	owners := map[string]string{} // the table of each file
	for _, at := range section.children() {
		if ok := c.expectSection(at, "[tables.Name] with the settings on the lines below it"); !ok {
			continue
		}
		name := at.name()
		file := naming.File(name)
		switch {
		case !token.IsIdentifier(name) || name == "init":
			c.Problems.Addf(at, "table name %q cannot name a Go function; "+
				"use letters and digits, and no keyword", name)
		case strings.HasPrefix(name, "_"):
			c.Problems.Addf(at, "table name %q starts with _, so Go would ignore its file; "+
				"start it with a letter", name)
		case naming.IsBuiltin(name):
			c.Problems.Addf(at, "table name %q would hide Go's own %s; choose another", name, name)
		case owners[file] != "":
			c.Problems.Addf(at, "tables %s and %s would share the file %s; rename one", owners[file], name, file)
		default:
			owners[file] = name
		}
		if t, usable := c.readTable(at); usable && owners[file] == name {
			c.Tables = append(c.Tables, t)
		}
	}
}

// fixedKeys yields a section's known keys in lower case, and reports the rest.
func (c *Config) fixedKeys(section Place, known []string) iter.Seq2[string, Place] {
	return func(yield func(string, Place) bool) {
		spellings := map[string]string{}
		for _, at := range section.children() {
			key := strings.ToLower(at.name())
			switch {
			case spellings[key] != "":
				c.Problems.Addf(at, "%q and %q are two spellings of one key; keep one", spellings[key], at.name())
			case slices.Contains(known, key):
				spellings[key] = at.name()
				if !yield(key, at) {
					return
				}
			case slices.Contains(topKeys, key):
				c.Problems.Addf(at, "key %q applies to the whole config; move it above the first [section]", at.name())
			case slices.Contains(tableKeys, key):
				c.Problems.Addf(at, "key %q belongs to a table; move it below a [tables.Name] line", at.name())
			default:
				c.Problems.Addf(at, "unknown key %.60q; %s", at.name(), suggest.Remedy(key, known))
			}
		}
	}
}

func (c *Config) resolve(path string) string {
	path = filepath.FromSlash(path)
	if !filepath.IsAbs(path) {
		path = filepath.Join(c.Dir(), path)
	}
	return resolveLinks(filepath.Clean(path))
}
