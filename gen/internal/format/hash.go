package format

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/phf"
	"example.com/answertable/gen/internal/table"
)

// A keyHash is one way to take a key to its slot. It has the same arithmetic twice: to run
// while a perfect hash is built, and as the code of a lookup.
type keyHash interface {
	// of is the hash of an entry's key, under a function's seed.
	of(entry int, f *phf.Function) uint64
	// isQuick reports whether all the keys can be hashed under thousands of seeds.
	isQuick() bool
	// locate is that of domainCode.
	locate(c keyCode, miss code) location
}

// chooseHash returns the quickest that tells some keys apart.
func chooseHash(schema table.Schema, keys *table.Keys) keyHash {
	if schema.HasWholeKey() {
		return newWholeHash(schema.Inputs, keys)
	}
	if !schema.HasStringInput() {
		return integerHash{keys.Inputs}
	}
	if len(schema.Inputs) > 1 {
		return textHash{Schema: schema, keys: keys}
	}
	if hash := newSampleHash(schema, keys); hash != nil {
		return hash
	}
	return stringHash{texts: keys.Inputs[0], ignoreCase: schema.IgnoreCase}
}

// keyCode is the steps of a lookup that all hashes share.
type keyCode struct {
	codeWriter
	set   *keySet
	keys  []code // the variables that hold the inputs
	h     code   // the variable for their hash
	entry code   // the variable for the entry's number
}

// newKeyCode takes the variables that hold the inputs.
func newKeyCode(w codeWriter, set *keySet, keys []code) keyCode {
	return keyCode{codeWriter: w, set: set, keys: keys, h: w.Local("h"), entry: w.Local("entry")}
}

// findDoc follows the name of a function that finds a key.
const findDoc = "returns the number of a key's entry, or -1. " +
	"A perfect hash leads to the only entry that can have that key"

// locateByFind is the location for a hash whose code is such a function. declare gets the
// function's own variables.
func (c keyCode) locateByFind(declare func(inside keyCode, name code) code, miss code) location {
	find := c.helperFunc("find", func(w codeWriter, name code) code {
		inside := newKeyCode(w, c.set, keyVariables(w))
		return w.documented("find", findDoc, declare(inside, name))
	})
	return locateByCall(c.codeWriter, gocode.Call(find, c.keys...), miss)
}

// keyVariables names the inputs in such a function.
func keyVariables(w codeWriter) (keys []code) {
	for input := range w.Inputs {
		keys = append(keys, scopeOf(w, input).Local("key"))
	}
	return keys
}

// scopeOf gives each input its own variables.
func scopeOf(w codeWriter, input int) gocode.Scope {
	if len(w.Inputs) == 1 {
		return w.Scope
	}
	return w.WithSuffix(strconv.Itoa(input))
}

func hex64(word uint64) code { return gocode.Literal(fmt.Sprintf("0x%016X", word)) }

// hashHoles are those of every template that hashes.
func (c keyCode) hashHoles() holes {
	return holes{
		"h":      c.h,
		"seed":   hex64(c.set.function.Seed),
		"first":  hex64(phf.First),
		"second": hex64(phf.Second),
	}
}

// These repeat [phf.Function.Slot]. With a power of two, a shift does the scaling.
const (
	topBits        = `$h >> $shift`
	bucketByFactor = `$h >> 32 * $count >> 32`
	slotByFactor   = `uint64(uint32($h>>9)*uint32($pilot)) * $count >> 32`
	slotByShift    = `uint32($h>>9) * uint32($pilot) >> $shift`
)

// slotOfHash is the only slot that can have the hash in c.h.
func (c keyCode) slotOfHash() code {
	f := c.set.function
	if f.Pilots == nil {
		return c.Fill(topBits, holes{"h": c.h, "shift": gocode.Int(f.Shift())})
	}
	scale := func(byFactor, byShift string, count, width int, pilot code) code {
		template := byFactor
		if count > 1 && bits.OnesCount(uint(count)) == 1 {
			template = byShift
		}
		shift := gocode.Int(width - bits.TrailingZeros(uint(count)))
		return c.Fill(template, holes{"h": c.h, "pilot": pilot, "count": gocode.Int(count), "shift": shift})
	}
	bucket := scale(bucketByFactor, topBits, len(f.Pilots), 64, nil)
	pilot := c.ByteAt("pilots", gocode.Arithmetic(bucket))
	return scale(slotByFactor, slotByShift, f.Slots, 32, pilot)
}

// entryOfHash is the number of the only entry that can have the hash in c.h. It is of some
// unsigned type.
func (c keyCode) entryOfHash() code {
	if c.set.inRows {
		return c.ByteAt("slots", gocode.Arithmetic(c.slotOfHash()))
	}
	return c.slotOfHash()
}

// findEntry declares c.entry as that number, and as an int.
func (c keyCode) findEntry() code {
	return c.Fill(`$entry := int($number)`, holes{"entry": c.entry, "number": c.entryOfHash()})
}

// findEntryInPlace is findEntry inside an accessor, where an index of rows needs no conversion.
func (c keyCode) findEntryInPlace() code {
	if c.set.inRows {
		return gocode.Join(":=", c.entry, c.entryOfHash())
	}
	return c.findEntry()
}

// stored reads an input of c.entry.
func (c keyCode) stored(input int) code {
	return c.layout.key(c.codeWriter, input, gocode.Variable(c.entry))
}

// inputsDiffer lists the conditions under which c.entry is not the key's entry, going
// by the inputs that are not strings.
func (c keyCode) inputsDiffer() []code {
	values := slices.Clone(c.keys)
	for input, in := range c.Inputs {
		if in.Type.Kind == table.String {
			values[input] = nil
		}
	}
	return c.storedDiffer(values)
}

// storedDiffer lists the conditions under which c.entry does not store some values. It passes
// over those that are nil.
func (c keyCode) storedDiffer(values []code) []code {
	var conditions []code
	for n, value := range values {
		if value != nil {
			conditions = append(conditions, gocode.Join("!=", c.stored(n), value))
		}
	}
	return conditions
}
