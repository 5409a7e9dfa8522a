package config

import (
	"go/token"
	"iter"
	"math/big"
	"path/filepath"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/config/suggest"
	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// maxHeaderBytes keeps the line that marks a file as generated near its start.
const maxHeaderBytes = 16 << 10

var (
	topKeys   = []string{"output", "package", "header", "tables"}
	tableKeys = []string{"solver", "from", "verify", "inputs", "keys", "ignore_case", "outside", "doc", "build", "layout", "optimize", "ref", "radix", "parallel", "cache"}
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
			if c.Header, _ = c.text(at); len(c.Header) > maxHeaderBytes {
				c.Problems.Addf(at, "header is over the limit of 16 KiB; refer to a licence file instead")
			}
		case "tables":
			c.readTables(at)
		}
	}
}

func (c *Config) readPackage(at Place) {
	name, ok := c.text(at)
	if ok && (!token.IsIdentifier(name) || name == "_") {
		c.Problems.Addf(at, `package %q is not a Go package name; use letters and digits, as in "tables"`, name)
		return
	}
	c.Package = name
}

func (c *Config) readTables(section Place) {
	if !c.isSection(section, "[tables.Name]") {
		return
	}
	owners := map[string]string{}
	for _, at := range section.children() {
		name, file := at.name(), naming.File(at.name())
		switch {
		case !c.isSection(at, "[tables.Name] with the settings on the lines below it"):
			continue
		case !token.IsIdentifier(name) || name == "init":
			c.Problems.Addf(at, "table name %q cannot name a Go function; use letters and digits, and no keyword", name)
		case strings.HasPrefix(name, "_"):
			c.Problems.Addf(at, "table name %q starts with _, so Go would ignore its file; start it with a letter", name)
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

// readTable also reports whether the table is worth checking against its solver.
func (c *Config) readTable(section Place) (t *Table, usable bool) {
	t = &Table{Name: section.name(), At: section, OutsideAt: section, Layout: table.Auto, Optimize: table.Balanced}
	given, usable := map[string]Place{}, true
	function := func(at Place) *Func {
		f, ok := c.function(at)
		usable = usable && ok
		return &f
	}
	for key, at := range c.fixedKeys(section, tableKeys) {
		switch given[key] = at; key {
		case "solver":
			t.Solver = *function(at)
		case "from":
			t.From = function(at)
		case "keys":
			t.Keys = function(at)
		case "ignore_case":
			t.IgnoreCase, t.IgnoreCaseAt = c.flag(at), at
		case "verify":
			if verify, ok := c.function(at); ok {
				t.Verify = &verify
			}
		case "inputs":
			c.readInputs(t, at)
		case "outside":
			t.Outside, t.OutsideAt = choice(c, at, table.OutsidePanic, table.OutsideOK, table.OutsideError, table.OutsideSolver, table.OutsideZero), at
		case "build":
			t.Build = c.constraint(at)
		case "doc":
			t.Doc, _ = c.text(at)
		case "layout":
			t.Layout = choice(c, at, table.Auto, table.Rows, table.Packed, table.Embedded)
		case "optimize":
			t.Optimize = choice(c, at, table.Balanced, table.Speed, table.Smallest)
		case "radix":
			radix := at.value()
			if t.Hex = radix == int64(16); !t.Hex && radix != int64(10) {
				c.Problems.Addf(at, "%s must be 10 or 16, without quotes; write %[1]s = 16 for hex", at.name())
			}
		case "ref":
			t.Ref, t.RefAt = c.flag(at), at
		case "parallel":
			t.Parallel = c.flag(at)
		case "cache":
			t.Cache = c.flag(at)
		}
	}
	keys := section.children()
	t.Incomplete = t.Incomplete || len(given) < len(keys)
	if _, hasSolver := given["solver"]; !hasSolver && t.From == nil {
		usable = false
		if !slices.ContainsFunc(keys, func(key Place) bool { return slices.Contains(tableKeys[:2], suggest.Closest(key.name(), tableKeys)) }) {
			c.Problems.Addf(section, `table %q has no solver; add solver = "Func", or from = "variable" to freeze a map`, t.Name)
		}
	}
	usable = c.checkTogether(t, given) && usable
	entries := big.NewInt(1)
	for _, r := range t.Ranges {
		entries.Mul(entries, r.count())
	}
	if err := table.CheckEntries(entries); err != nil {
		c.Problems.Addf(t.Ranges[0].At, "table %s: %v; narrow the ranges", t.Name, err)
		return t, false // refused at once, without loading any package
	}
	return t, usable
}

// checkTogether refuses keys that rule each other out.
func (c *Config) checkTogether(t *Table, given map[string]Place) (ok bool) {
	ok = true
	refuse := func(key string, applies bool, why string) {
		if at, set := given[key]; set && applies {
			c.Problems.Addf(at, "table %s: %s; remove one of the two", t.Name, why)
			ok = false
		}
	}
	frozen := t.From != nil
	refuse("solver", frozen, "from takes the place of solver")
	refuse("keys", frozen, "from takes the place of keys")
	refuse("inputs", frozen, "from takes the place of inputs")
	refuse("inputs", !frozen && t.Keys != nil, "keys takes the place of inputs")
	refuse("parallel", frozen && t.Parallel, "parallel needs a solver, and from has none")
	refuse("cache", frozen && t.Cache, "cache needs a solver, and from has none")
	refuse("outside", frozen && t.Outside == table.OutsideSolver, `outside = "solver" needs a solver, and from has none`)
	return ok
}

func (c *Config) readInputs(t *Table, section Place) {
	if !c.isSection(section, `inputs.n = "2..18", where n is the solver's parameter`) {
		t.Incomplete = true
		return
	}
	for _, at := range section.children() {
		r, ok := c.inputRange(at)
		if !ok {
			t.Incomplete = true
			continue
		}
		if len(t.Ranges) == table.MaxInputs {
			c.Problems.Addf(at, "table %q has over %d inputs; combine some", t.Name, table.MaxInputs)
			t.Incomplete = true
			return
		}
		t.Ranges = append(t.Ranges, r)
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
