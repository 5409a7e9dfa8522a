package keyed

import (
	"fmt"

	"example.com/answertable/gen/internal/format/blob"
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/format/phf"
	"example.com/answertable/gen/internal/table"
)

// sampleHash is for a key that is one string, where a few of its bytes tell it from the others.
type sampleHash struct {
	texts   *table.Values
	sample  phf.Sample
	ignored uint32 // the bits of a sample that are set, so that letter case makes no difference
}

// newSampleHash returns nil if no sample will do.
func newSampleHash(t *table.Table) *sampleHash {
	if t.Domain.Len() == 0 || len(t.Inputs) > 1 {
		return nil
	}
	x := &sampleHash{texts: t.Domain.Listed()[0]}
	if t.IgnoreCase {
		x.ignored = phf.CaseBits
	}
	shortest := table.Extremes(x.texts.Len, table.Uint32).Min
	x.sample = phf.FindSample(t.Domain.Len(), x.text, int(shortest), x.ignored)
	if x.sample == nil {
		return nil
	}
	return x
}

func (x *sampleHash) text(entry int) []byte { return x.texts.At(entry).Text() }

func (x *sampleHash) of(entry int, f *phf.Function) uint64 {
	return f.HashSample(x.sample.Word(x.text(entry)) | x.ignored)
}

func (*sampleHash) budget() phf.Budget { return phf.Budget{NoPilots: true} }

func (*sampleHash) blobs([]int32) []blob.Blob { return nil }

// locateBySample tests the length first, since the key must have the bytes of the sample.
const locateBySample = `
if $lengthDiffers {
	$miss
}
// These few bytes tell the keys apart, so their hash leads to the only one that can match.
$h := $sample * $multiplier
$findEntry
if $differs {
	$miss
}`

func (x *sampleHash) locate(c keyCode, miss code) lookup.Location {
	statements := c.Fill(locateBySample, holes{
		"lengthDiffers": x.lengthDiffers(c),
		"h":             c.h,
		"sample":        x.sampleCode(c),
		"multiplier":    hex64(c.function.Multiplier()),
		"findEntry":     c.findEntryInPlace(),
		"differs":       textDiffers(c),
		"miss":          miss,
	})
	return lookup.Location{Statements: statements, Entry: gocode.Variable(c.entry)}
}

var pickTemplates = map[phf.Anchor]string{
	phf.Length: `uint64(len($key))`,
	phf.Start:  `uint64($key[$offset])`,
	phf.End:    `uint64($key[len($key)-$fromEnd])`,
	phf.Middle: `uint64($key[len($key)/2])`,
}

// sampleCode repeats [phf.Sample.Word].
func (x *sampleHash) sampleCode(c keyCode) code {
	var terms []code
	for i, pick := range x.sample {
		term := c.Fill(pickTemplates[pick.From], holes{
			"key":     c.keys[0],
			"offset":  gocode.Int(pick.Offset),
			"fromEnd": gocode.Int(pick.Offset + 1),
		})
		if i > 0 {
			term = gocode.Join("<<", term, gocode.Int(8*i))
		}
		terms = append(terms, term)
	}
	if x.ignored != 0 {
		terms = append(terms, gocode.Literal(fmt.Sprintf("%#x", x.ignored)))
	}
	if len(terms) == 1 {
		return terms[0]
	}
	return gocode.Arithmetic(gocode.Join("|", terms...)).Term()
}

// textDiffers compares the key, which may be in bytes, with that of c.entry. The key
// comes first, since == then branches on its length, which the CPU knows sooner.
func textDiffers(c keyCode) code {
	parts := holes{"stored": c.stored(0), "key": c.keys[0], "Key": c.Type(c.Inputs[0].Type)}
	switch {
	case c.IgnoreCase:
		c.Uses(gocode.Generics)
		return c.Fill(`!_same($stored, $key)`, parts)
	case c.KeyInBytes:
		return c.Fill(`$Key($key) != $stored`, parts)
	}
	return c.Fill(`$key != $stored`, parts)
}

// lengthDiffers tells whether the string is too short or too long to be a key.
func (x *sampleHash) lengthDiffers(c keyCode) code {
	lengths := table.Extremes(x.texts.Len, table.Uint32)
	parts := holes{"key": c.keys[0], "min": gocode.Int(int(lengths.Min)), "max": gocode.Int(int(lengths.Max))}
	switch lengths.Min {
	case lengths.Max:
		return c.Fill(`len($key) != $min`, parts)
	case 0:
		return c.Fill(`len($key) > $max`, parts)
	}
	return c.Fill(`len($key) < $min || len($key) > $max`, parts)
}
