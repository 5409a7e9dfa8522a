package config

import (
	"math/big"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/config/suggest"
	"example.com/answertable/gen/internal/table"
)

// readTable reads one [tables.Name] section. It also reports whether the table is
// worth checking against its solver.
func (c *Config) readTable(section Place) (t *Table, usable bool) {
	t = &Table{Name: section.name(), At: section, OutsideAt: section, Layout: table.Auto, Optimize: table.Balanced}
	given := map[string]Place{}
	namesAreSound := true
	for key, at := range c.fixedKeys(section, tableKeys) {
		given[key] = at
		if key != "solver" && key != "from" && key != "keys" {
			c.readSetting(t, key, at)
			continue
		}
		read, into := c.source, &t.Source
		if key == "solver" {
			read, into = c.function, &t.Solver
		}
		f, ok := read(at)
		namesAreSound = namesAreSound && ok
		*into = &f
	}
	if hasUnknownKeys := len(given) < len(section.children()); hasUnknownKeys {
		t.Incomplete = true
	}
	hasCode := c.checkHasCode(t, given)
	agrees := c.checkTogether(t, given)
	fits := c.checkEntries(t)
	if _, hasParams := given["params"]; hasParams && t.Params == nil {
		namesAreSound = false
	}
	if _, hasSpan := given["span"]; hasSpan && t.Span == nil {
		namesAreSound = false
	}
	return t, namesAreSound && hasCode && agrees && fits
}

// readSetting reads a key that the table can be checked without.
func (c *Config) readSetting(t *Table, key string, at Place) {
	switch key {
	case "ignore_case":
		t.IgnoreCase = c.flag(at)
		t.IgnoreCaseAt = at
	case "params":
		t.Params = c.params(at)
		t.ParamsAt = at
	case "span":
		t.Span = c.span(at)
	case "setup":
		c.readSetup(t, at)
	case "verify":
		if verify, ok := c.function(at); ok {
			t.Verify = &verify
		}
	case "inputs":
		c.readInputs(t, at)
	case "outside":
		t.Outside = choice(c, at,
			table.OutsidePanic, table.OutsideOK, table.OutsideError, table.OutsideSolver, table.OutsideZero)
		t.OutsideAt = at
	case "build":
		t.Build = c.constraint(at)
		t.HasBuild = true
	case "doc":
		t.Doc, _ = c.text(at)
	case "layout":
		t.Layout = choice(c, at, table.Auto, table.Rows, table.Packed, table.Embedded)
	case "optimize":
		t.Optimize = choice(c, at, table.Balanced, table.Speed, table.Smallest)
	case "radix":
		radix := at.value()
		if radix != int64(10) && radix != int64(16) {
			c.Problems.Addf(at, "%s must be 10 or 16, without quotes; write %[1]s = 16 for hex", at.name())
		}
		t.Hex = radix == int64(16)
	case "ref":
		t.Ref = c.flag(at)
		t.RefAt = at
	case "copy":
		t.NoCopy = !c.flag(at)
		t.CopyAt = at
	case "parallel":
		t.Parallel = c.flag(at)
	case "cache":
		t.Cache = c.flag(at)
	case "files":
		t.Files = c.globs(at)
		t.FilesAt = at
	case "unaffected_by":
		t.UnaffectedBy = c.names(at)
	}
}

// readSetup takes "" for none.
func (c *Config) readSetup(t *Table, at Place) {
	if text, isText := at.value().(string); isText && strings.TrimSpace(text) == "" {
		return
	}
	if setup, ok := c.call(at); ok {
		t.Setup = &setup
	}
}

func (c *Config) readInputs(t *Table, section Place) {
	if ok := c.expectSection(section, `inputs.n = "2..18", where n is the solver's parameter`); !ok {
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

// checkHasCode refuses a table with neither solver nor from. A misspelling of one has
// been reported already.
func (c *Config) checkHasCode(t *Table, given map[string]Place) (ok bool) {
	if _, isFrozen := given["from"]; isFrozen || t.Solver != nil {
		return true
	}
	isMisspelt := slices.ContainsFunc(t.At.children(), func(key Place) bool {
		meant := suggest.Closest(key.name(), tableKeys)
		return meant == "solver" || meant == "from"
	})
	if !isMisspelt {
		c.Problems.Addf(t.At, `table %q has no solver; add solver = "Func", or from = "variable" to freeze a map`,
			t.Name)
	}
	return false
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
	_, frozen := given["from"]
	refuse("solver", frozen, "from takes the place of solver")
	refuse("keys", frozen, "from takes the place of keys")
	_, hasParams := given["params"]
	refuse("inputs", frozen && !hasParams, "from takes the place of inputs, unless params splits a list's index")
	refuse("inputs", !frozen && t.Source != nil, "keys takes the place of inputs")
	refuse("params", !frozen, "params goes with from, and a solver has parameters of its own")
	refuse("span", !frozen, "span goes with from, and a solver has ranges or keys")
	refuse("inputs", frozen && hasParams && t.Span != nil, "span takes the place of inputs")
	refuse("outside", frozen && t.Outside == table.OutsideSolver,
		`outside = "solver" needs a solver, and from has none`)
	return ok
}

// checkEntries refuses ranges that are too wide for any layout, before any package is loaded.
func (c *Config) checkEntries(t *Table) (ok bool) {
	entries := big.NewInt(1)
	for _, r := range t.Ranges {
		entries.Mul(entries, r.count())
	}
	if err := table.CheckEntries(entries); err != nil {
		c.Problems.Addf(t.Ranges[0].At, "table %s: %v; %s", t.Name, err, table.NarrowOrSpan)
		return false
	}
	return true
}
