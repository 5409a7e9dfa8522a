package format

import (
	"fmt"
	"slices"
	"strconv"

	"example.com/answertable/gen/internal/format/blob"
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
	// blobs are what its code reads beside the stored entries.
	blobs(stored entries) []blob.Blob
	// locate is that of domainCode.
	locate(c keyCode, miss code) location
}

// chooseHash returns the quickest that tells some keys apart.
func chooseHash(schema table.Schema, keys *table.Keys, goal table.Optimize) keyHash {
	if schema.HasWholeKey() {
		return newWholeHash(schema.Inputs, keys)
	}
	if !schema.HasStringInput() {
		return integerHash{keys.Inputs}
	}
	if hash := newSampleHash(schema, keys); hash != nil {
		return hash
	}
	return newTextHash(schema, keys, goal)
}

// keyCode is the steps of a lookup that all hashes share.
type keyCode struct {
	codeWriter
	set  *keySet
	keys []code // the variables that hold the inputs
	h    code   // the variable for their hash
	slot code   // the variable for the entry's number
}

// newKeyCode takes the variables that hold the inputs, and a name for the entry's number.
func newKeyCode(w codeWriter, set *keySet, keys []code, slot string) keyCode {
	return keyCode{codeWriter: w, set: set, keys: keys, h: w.Local("h"), slot: w.Local(slot)}
}

// findDoc follows the name of a function that finds a key.
const findDoc = "returns the number of a key's entry, or -1. " +
	"A perfect hash leads to the only entry that can have that key"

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

const (
	slotByTopBits = `$h >> $shift`
	bucketOfHash  = `$h >> 32 * $buckets >> 32`
	slotByPilot   = `uint64(uint32($h>>9)*uint32($pilot)) * $slots >> 32`
)

// findSlot declares c.slot, as the only entry that can have the hash in c.h.
func (c keyCode) findSlot() code {
	f := c.set.function
	slot := c.Fill(slotByTopBits, holes{"h": c.h, "shift": gocode.Int(f.Shift())})
	if f.Pilots != nil {
		bucket := c.Fill(bucketOfHash, holes{"h": c.h, "buckets": gocode.Int(len(f.Pilots))})
		pilot := c.ByteAt("pilots", bucket)
		slot = c.Fill(slotByPilot, holes{"h": c.h, "pilot": pilot, "slots": gocode.Int(f.Slots)})
	}
	load := c.loader()
	entry := slot
	if c.set.rowOfSlot != nil {
		entry = c.set.rowOfSlot.LoadFromString(load, "slots", gocode.Arithmetic(slot))
	}
	load.Add(`$slot := int($entry)`, holes{"slot": c.slot, "entry": entry})
	return load.Statements()
}

// stored reads an input of the entry in c.slot.
func (c keyCode) stored(input int) code {
	return c.layout.key(c.codeWriter, input, gocode.Variable(c.slot))
}

// inputsDiffer lists the conditions under which c.slot is not the key's entry, going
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

// storedDiffer lists the conditions under which c.slot does not store some values. It passes
// over those that are nil.
func (c keyCode) storedDiffer(values []code) []code {
	var conditions []code
	switch {
	case c.set.rowOfSlot != nil:
		conditions = append(conditions, c.Fill(`$slot >= len(_rows)`, holes{"slot": c.slot}))
	case c.set.Len() == 0:
		conditions = append(conditions, c.Fill(`$slot >= 0`, holes{"slot": c.slot}))
	}
	for n, value := range values {
		if value != nil {
			conditions = append(conditions, gocode.Join("!=", c.stored(n), value))
		}
	}
	return conditions
}

func isOneString(schema table.Schema) bool { return len(schema.Inputs) == 1 && schema.HasStringInput() }

// lengthDiffers lists the conditions under which a lone string is too short or too long to
// be a key.
func (c keyCode) lengthDiffers() []code {
	if !isOneString(c.Schema) {
		return nil
	}
	lengths := table.Extremes(c.set.Inputs[0].Len, table.Uint32)
	parts := holes{"key": c.keys[0], "min": gocode.Int(int(lengths.Min)), "max": gocode.Int(int(lengths.Max))}
	switch lengths.Min {
	case lengths.Max:
		return []code{c.Fill(`len($key) != $min`, parts)}
	case 0:
		return []code{c.Fill(`len($key) > $max`, parts)}
	}
	return []code{c.Fill(`len($key) < $min || len($key) > $max`, parts)}
}
