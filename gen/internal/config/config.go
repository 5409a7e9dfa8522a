// Package config turns a TOML file into checked settings that remember where
// they were written.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/build/constraint"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/config/suggest"
	"example.com/answertable/gen/internal/table"
)

// A Config is one config file.
type Config struct {
	Path    string // absolute, with the links in its directory resolved
	Output  string // absolute, with links resolved as far as it exists
	Package string // empty if not set
	Header  string // for the top of each generated file
	Tables  []*Table

	OutputAt, PackageAt Place

	// Problems are the mistakes in the file itself. Tables holds what could be read
	// in spite of them, so that one report can have those of later steps too.
	Problems Problems
	Warnings []string // about the file itself
}

// A Table is one [tables.Name] section.
type Table struct {
	Name         string
	At           Place
	Solver       *Func   // nil if the table is frozen
	Source       *Func   // what from or keys names; nil if the table has ranges
	Params       []Param // nil if not set
	Span         *Span   // nil if not set
	IgnoreCase   bool
	Setup        *Func
	UnaffectedBy []Func
	Verify       *Func
	Ranges       []Range
	Outside      table.Outside   // empty for the default, which depends on the code
	Build        constraint.Expr // nil for every build
	HasBuild     bool            // so that none is inferred
	Doc          string
	Layout       table.Layout
	Optimize     table.Optimize
	Hex          bool // radix = 16
	Ref          bool
	NoCopy       bool // copy = false
	Parallel     bool
	Cache        bool
	Files        []string // globs; nil if not set

	ParamsAt, OutsideAt, IgnoreCaseAt, RefAt, CopyAt, FilesAt Place
	// Incomplete is set where a mistake may hide a range, which should then not
	// be reported as missing too.
	Incomplete bool
}

// IsFrozen reports whether the table's source has its answers.
func (t *Table) IsFrozen() bool { return t.Solver == nil }

// InputsAt is the place of what gives the table its inputs.
func (t *Table) InputsAt() Place {
	if t.Params != nil {
		return t.ParamsAt
	}
	return t.Code().At
}

// Code returns what the answers come from.
func (t *Table) Code() *Func { return cmp.Or(t.Solver, t.Source) }

// Funcs lists those of its solver, source, setup and verifier that it has.
func (t *Table) Funcs() []*Func {
	all := []*Func{t.Solver, t.Source, t.Setup, t.Verify}
	return slices.DeleteFunc(all, func(f *Func) bool { return f == nil })
}

// Expressions lists the Go code in the table's ranges and params.
func (t *Table) Expressions() []ast.Expr {
	var all []ast.Expr
	for _, r := range t.Ranges {
		all = append(all, r.Min.Expr, r.Max.Expr)
	}
	for _, p := range t.Params {
		all = append(all, p.Type)
	}
	return slices.DeleteFunc(all, func(expr ast.Expr) bool { return expr == nil })
}

// PackageOf returns the import path or the absolute directory of a function's package.
func (c *Config) PackageOf(f Func) string { return cmp.Or(f.Import, f.Dir, c.Output) }

// Packages lists the output package and those of the tables' code, as [Config.PackageOf] spells them.
func (c *Config) Packages() []string {
	packages := []string{c.Output}
	for _, t := range c.Tables {
		named := slices.Clone(t.UnaffectedBy)
		for _, f := range t.Funcs() {
			named = append(append(named, *f), f.Others...)
		}
		for _, f := range named {
			packages = append(packages, c.PackageOf(f))
		}
	}
	return packages
}

// Dir returns the directory that the config's paths are relative to.
func (c *Config) Dir() string { return filepath.Dir(c.Path) }

// With returns a copy that has only the given tables.
func (c *Config) With(tables []*Table) *Config {
	fewer := *c
	fewer.Tables = tables
	return &fewer
}

// CheckTable refuses the name of a table that the config does not have.
func (c *Config) CheckTable(name string) error {
	names := make([]string, len(c.Tables))
	for i, t := range c.Tables {
		names[i] = t.Name
	}
	if slices.Contains(names, name) {
		return nil
	}
	return fmt.Errorf("the config has no table %q; %s", name, suggest.Remedy(name, names))
}

// Load reads the config at path. It fails only if the file cannot be read as
// TOML; other mistakes are in [Config.Problems].
func Load(path string) (*Config, error) {
	data, err := readLimited(os.Open(path))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the config %s does not exist; check the path given to --config", path)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the config: %w", err)
	}
	return Parse(speltAsOnDisk(path), data)
}

// Parse is [Load] for content that is already read.
func Parse(path string, data []byte) (*Config, error) {
	root, err := parseDocument(path, data)
	if err != nil {
		return nil, err
	}
	dir, err := RealDir(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	c := &Config{Path: filepath.Join(dir, filepath.Base(path)), Output: dir, OutputAt: root, PackageAt: root}
	c.readTop(root)
	return c, nil
}

// readLimited reads one byte more than a config may have.
func readLimited(file fs.File, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, MaxBytes+1))
}

// RealDir makes dir absolute and resolves its links. filepath.Abs alone would
// take ".." from the name of a linked working directory, not from its target.
func RealDir(dir string) (string, error) {
	if !strings.HasPrefix(dir, "..") {
		absolute, err := filepath.Abs(dir)
		return resolveLinks(absolute), err
	}
	wd, err := RealDir(".")
	return resolveLinks(filepath.Join(wd, dir)), err
}

// resolveLinks resolves the part of path that exists. The go command matches
// overlays by name, so every directory must have a single spelling.
func resolveLinks(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	return filepath.Join(resolveLinks(parent), filepath.Base(path))
}
