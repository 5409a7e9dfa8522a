package keyed

import (
	"fmt"
	"math/bits"
	"slices"

	"example.com/answertable/gen/internal/format/blob"
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/format/phf"
	"example.com/answertable/gen/internal/table"
)

// A keyHash is one way to take a key to its slot. It has the same arithmetic twice: to run
// while a perfect hash is built, and as the code of a lookup.
type keyHash interface {
	// of is the hash of an entry's key, under a function's seed.
	of(entry int, f *phf.Function) uint64
	// budget tells what a perfect hash for rows may spend, to make this one's lookups quicker.
	budget() phf.Budget
	// blobs lists what its code reads in rows, apart from the keys.
	blobs(entryOfSlot []int32) []blob.Blob
	// locate is that of [lookup.DomainCode].
	locate(c keyCode, miss code) lookup.Location
}

// chooseHash returns the quickest that tells a table's keys apart.
func chooseHash(t *table.Table, goal table.Optimize) keyHash {
	if t.HasWholeKey() {
		return newWholeHash(squeezeKeys(t))
	}
	if !t.HasStringInput() {
		return integerHash{t.Domain.Listed()}
	}
	if hash := newSampleHash(t); hash != nil {
		return hash
	}
	return newStringHash(t, goal)
}

// A perfectHash leads from a key to the only entry that can have it.
type perfectHash struct {
	hash     keyHash
	function *phf.Function // nil if there are no keys
	hasIndex bool          // from the slots to the entries, which otherwise have their slots' numbers
}

func (perfectHash) Remarks(*table.Table) []string { return nil }

// pilots is the blob of the function's pilots.
func (p perfectHash) pilots() blob.Blob {
	const meaning = "a byte for each bucket of the hash: the factor that takes its keys to slots of their own"
	return blob.Blob{Suffix: "pilots", Meaning: meaning, Data: p.function.Pilots}
}

const findNothing = `
// _find returns -1 for the number of an entry, since the table has none.
func $name() int {
	return -1
}`

// Locate hashes the key to a slot, and compares the key that is stored there.
func (p perfectHash) Locate(w codeWriter, miss code) lookup.Location {
	if p.function != nil {
		return p.hash.locate(newKeyCode(w, p, w.Params()), miss)
	}
	find := w.HelperFunc("find", func(w codeWriter, name code) code {
		return w.Fill(findNothing, holes{"name": name})
	})
	return w.LocateByCall(gocode.Call(find), miss)
}

// keyCode is the steps of a lookup that all hashes share.
type keyCode struct {
	codeWriter
	perfectHash
	keys  []code // the variables that hold the inputs
	h     code   // the variable for their hash
	entry code   // the variable for the entry's number
}

// newKeyCode takes the variables that hold the inputs.
func newKeyCode(w codeWriter, p perfectHash, keys []code) keyCode {
	return keyCode{codeWriter: w, perfectHash: p, keys: keys, h: w.Local("h"), entry: w.Local("entry")}
}

// locateByFind is the location for a hash whose code is a function. declare gets the function's own variables.
func (c keyCode) locateByFind(declare func(inside keyCode, name code) code, miss code) lookup.Location {
	const how = "A perfect hash leads to the only entry that can have that key"
	return locateByFind(c.codeWriter, how, miss, func(w codeWriter, keys []code, name code) code {
		return declare(newKeyCode(w, c.perfectHash, keys), name)
	})
}

func hex64(word uint64) code { return gocode.Literal(fmt.Sprintf("0x%016X", word)) }

// hashHoles are those of every template that hashes.
func (c keyCode) hashHoles() holes {
	return holes{
		"h":      c.h,
		"seed":   hex64(c.function.Seed),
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
	f := c.function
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
	if c.hasIndex {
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
	if c.hasIndex {
		return gocode.Join(":=", c.entry, c.entryOfHash())
	}
	return c.findEntry()
}

// stored reads an input of c.entry.
func (c keyCode) stored(input int) code {
	return c.StoredKey(input, gocode.Variable(c.entry))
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
