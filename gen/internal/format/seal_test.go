package format

import (
	"crypto/sha256"
	"fmt"
	"go/constant"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/answertable/gen/internal/table"
)

// outputs has a hash of what each revision writes for pinnedShapes. Add a line for a new revision, and never
// change an old one.
var outputs = map[int]string{
	2: "ffefb929d4ca6647",
	3: "054cb58f0ed8e66e",
}

// pinnedShapes has a table for each template, each store of keys and each arrangement.
func pinnedShapes() []shape {
	all := shapes()
	for _, set := range keySets() {
		keyed := overLeaves(set.inputs, set.keys, typeOf(table.Int32), func(entry int) uint64 { return uint64(entry % set.distinct) })
		all = append(all, shape{keyed, table.Packed, table.Smallest, ``})
	}
	for _, layout := range []table.Layout{table.Rows, table.Packed} {
		all = append(all, shape{overSpans(300, typeOf(table.Int8)), layout, table.Smallest, ``})
	}
	random := rand.New(rand.NewPCG(40, 1))
	for _, p := range plantings()[5:] {
		all = append(all, shape{p.planted(random, typeOf(table.Uint32), -1), table.Embedded, table.Smallest, ``})
	}
	suit := &table.Type{Kind: table.Uint8, Name: &table.Name{Ident: "Suit", Shape: typeOf(table.Uint8)}}
	suit.Name.Constants = []table.Constant{{Name: "Hearts", Word: 1, Guarded: true}}
	return append(all,
		shape{counting(500), table.Packed, table.Smallest, ``},
		shape{steep(), table.Embedded, table.Smallest, ``},
		shape{repeating(typeOf(table.Uint8), 8, 16, 16), table.Packed, table.Smallest, ``},
		shape{dealt(listOf(10, typeOf(table.Uint8))), table.Packed, table.Balanced, ``},
		shape{madeUp(table.Box{{Kind: table.Uint8, Max: 3}}, typeOf(table.Int), suit), table.Rows, table.Balanced, ``})
}

// A sealed file is kept as it is until the revision changes, so a change to the output without one would never
// reach a table with a long search. A new revision without a change would have them all packed again for nothing.
func TestTheRevisionGoesWithWhatIsWritten(t *testing.T) {
	outsides := []table.Outside{table.OutsidePanic, table.OutsideZero, table.OutsideSolver, table.OutsideError}
	hash := sha256.New()
	for i, s := range pinnedShapes() {
		s.Name = "T"
		outside := outsides[i%len(outsides)]
		if outside == table.OutsideError {
			s.Status = table.ErrorStatus
		}
		options := optionsFor(s.Table, s.layout)
		if s.Status != table.BoolStatus {
			options.API.Outside = outside
		}
		options.Optimize = s.goal
		options.API.Ref = s.layout == table.Rows
		options.Guards = []table.Guard{
			{Name: table.Name{Ident: "size"}, Value: constant.MakeInt64(-3)},
			{Name: table.Name{Ident: "title"}, Value: constant.MakeString("text")},
		}
		written, err := Write(s.Table, options)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range written.Files {
			hash.Write(file.Content)
		}
	}

	got := fmt.Sprintf("%.8x", hash.Sum(nil))
	if got != outputs[revision] {
		t.Errorf("the output has the hash %s, and revision %d has %q; if it has changed, raise the revision and add "+
			"its hash here", got, revision, outputs[revision])
	}
	if got == outputs[revision-1] {
		t.Errorf("revision %d writes the same as the one before it", revision)
	}
}

func TestASealHoldsOnlyForTheSameSettings(t *testing.T) {
	original := sequence(table.Uint16, 300, noise)
	options := optionsFor(original, table.Packed)
	written, err := Write(original, options)
	if err != nil {
		t.Fatal(err)
	}
	stamped := Stamped(written.Files[0], "sha256:0", original, options).Content
	if kept := Kept(original, options, stamped, nil); kept == nil || !slices.Equal(kept.Files[0].Content, written.Files[0].Content) {
		t.Fatal("the file is not kept under its own settings")
	}

	for name, change := range map[string]func(*Options){
		"optimize": func(o *Options) { o.Optimize = table.Smallest },
		"layout":   func(o *Options) { o.Layout = table.Auto },
		"radix":    func(o *Options) { o.API.Hex = true },
		"outside":  func(o *Options) { o.API.Outside = table.OutsideZero },
		"doc":      func(o *Options) { o.Doc = "T is new." },
		"header":   func(o *Options) { o.Header = "Copyright" },
		"language": func(o *Options) { o.Language = "go1.12" },
		"config":   func(o *Options) { o.Config = "other.toml" },
		"package":  func(o *Options) { o.Package = "other" },
	} {
		changed := options
		change(&changed)
		if Kept(original, changed, stamped, nil) != nil {
			t.Errorf("the file is kept after a change of %s", name)
		}
	}
}
