package format

import (
	"fmt"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/phf"
)

// locateBySample finds a string by a few of its bytes. The test of the length comes first,
// since the key must have those bytes.
const locateBySample = `
$testLength
// These few bytes tell the keys apart, so their hash leads to the only one that can match.
h := uint64($sample) * $multiplier
$findSlot
if $differs {
	$miss
}`

func (c keyCode) locateBySample(miss code) code {
	return c.Fill(locateBySample, holes{
		"testLength": c.missIf(c.lengthDiffers(), miss),
		"sample":     c.sampleWord(),
		"multiplier": hex64(c.set.hash.Multiplier()),
		"findSlot":   c.findSlot(),
		"differs":    c.textDiffers(),
		"miss":       miss,
	})
}

// lengthDiffers lists the conditions under which a lone string is too short or too long to
// be a key.
func (c keyCode) lengthDiffers() []code {
	if !isOneString(c.Schema) {
		return nil
	}
	lengths := c.set.lengths
	parts := holes{"key": c.keys[0], "min": gocode.Int(int(lengths.Min)), "max": gocode.Int(int(lengths.Max))}
	switch lengths.Min {
	case lengths.Max:
		return []code{c.Fill(`len($key) != $min`, parts)}
	case 0:
		return []code{c.Fill(`len($key) > $max`, parts)}
	}
	return []code{c.Fill(`len($key) < $min || len($key) > $max`, parts)}
}

var pickTemplates = map[phf.Anchor]string{
	phf.Length: `uint32(len($key))`,
	phf.Start:  `uint32($key[$offset])`,
	phf.End:    `uint32($key[len($key)-$fromEnd])`,
	phf.Middle: `uint32($key[len($key)/2])`,
}

// sampleWord repeats [phf.Sample.Word].
func (c keyCode) sampleWord() code {
	var terms []code
	for i, pick := range c.set.sample {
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
	if ignored := ignoredBits(c.Schema); ignored != 0 {
		terms = append(terms, gocode.Literal(fmt.Sprintf("%#x", ignored)))
	}
	return gocode.Join("|", terms...)
}

// textDiffers compares the key, which may be in bytes, with the one in c.slot.
func (c keyCode) textDiffers() code {
	parts := holes{"stored": c.stored(0), "key": c.keys[0], "Key": c.Type(c.Inputs[0].Type)}
	switch {
	case c.IgnoreCase:
		c.Uses(gocode.Generics)
		return c.Fill(`!_same($stored, $key)`, parts)
	case c.keyInBytes:
		return c.Fill(`$stored != $Key($key)`, parts)
	}
	return c.Fill(`$stored != $key`, parts)
}

const sameFunc = `
// _same reports whether two texts are equal but for the case of ASCII letters.
func _same[A, B ~string | ~[]byte](a A, b B) bool {
	if len(a) != len(b) {
		return false
	}
	for i := 0; i < len(a); i++ {
		lower := a[i] | 0x20
		if a[i] != b[i] && (lower != b[i]|0x20 || lower < 'a' || lower > 'z') {
			return false
		}
	}
	return true
}`
