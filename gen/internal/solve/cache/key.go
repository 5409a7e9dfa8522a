package cache

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/solve/gotool"
	"example.com/answertable/gen/internal/solve/signature"
)

// A Key stands for everything but the inputs that a table's answers depend on.
type Key [sha256.Size]byte

// Code is the code that a config's tables are solved with.
type Code struct {
	Env    gotool.Env
	Graph  gotool.Graph
	Output *signature.Output
	Tables []*signature.Table

	mentions map[string][]string // read for the first key
}

// Key returns the key of one of the tables. It leaves out the table's own
// ranges, so that they can widen, unless the solver can see them.
func (c *Code) Key(t *signature.Table) (key Key, err error) {
	if c.mentions == nil {
		if c.mentions, err = c.readMentions(); err != nil {
			return Key{}, err
		}
	}
	hash := sha256.New()
	fmt.Fprintln(hash, c.Env, t.Schema.Signature())
	// The driver decides how answers are encoded.
	names, _ := fs.Glob(driver.Source, "*") // the pattern is valid
	for _, name := range names {
		source, _ := driver.Source.ReadFile(name)
		hash.Write(source)
	}
	funcs := t.Funcs()
	for _, other := range c.tablesUsedBy(t) {
		fmt.Fprintln(hash, other.Schema.Name, other.Schema.Inputs, other.Config.Outside)
		funcs = append(funcs, other.Solver)
	}
	var paths []string
	for _, f := range funcs {
		fmt.Fprintln(hash, f.Package.ImportPath, f.Name)
		paths = append(append(paths, f.Package.ImportPath), f.Package.Deps...)
	}
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		if p := c.Graph[path]; p != nil {
			if err := c.describe(hash, p); err != nil {
				return Key{}, err
			}
		}
	}
	return Key(hash.Sum(nil)), nil
}

// describe writes what identifies a package's code. One that can see generated
// files goes by its own sources, as it may not compile without them.
func (c *Code) describe(w io.Writer, p *gotool.Package) error {
	if !c.seesOutput(p) {
		fmt.Fprintln(w, p.ImportPath, p.BuildID)
		return nil
	}
	fmt.Fprintln(w, p.ImportPath, p.Module)
	for _, path := range append(c.Output.Handwritten(p), p.OtherSources()...) {
		content, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "%q %x\n", path, sha256.Sum256(content))
	}
	return nil
}

func (c *Code) seesOutput(p *gotool.Package) bool {
	return p == c.Output.Package || p.DependsOn(c.Output.Package)
}
