package blob

import (
	"bytes"
	"go/ast"
	"go/constant"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/answertable/gen/internal/table"
)

// declare returns the package that declares one blob, which must be as gofmt would have it.
func declare(t *testing.T, b Blob) (*types.Package, string) {
	t.Helper()
	b.Suffix = "data"
	content := AppendDeclarations([]byte("package p\n"), []Blob{b}, "T")
	if formatted, err := format.Source(content); err != nil || !bytes.Equal(formatted, content) {
		t.Fatalf("not gofmt-clean (%v):\n%.2000s", err, content)
	}
	positions := token.NewFileSet()
	file, _ := parser.ParseFile(positions, "", content, 0)
	p, err := new(types.Config).Check("p", positions, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return p, string(content)
}

func TestAStringHasItsData(t *testing.T) {
	for _, length := range []int{0, 1, bytesPerLine + 1, groupSize*bytesPerLine + 1, 20_000} {
		data := make([]byte, length)
		_, _ = rand.NewChaCha8([32]byte{}).Read(data)
		for _, b := range []Blob{{Style: Aligned}, {Style: Dense}, {IsText: true}} {
			b.Data = data
			p, _ := declare(t, b)
			if got := constant.StringVal(p.Scope().Lookup("_T_data").(*types.Const).Val()); got != string(data) {
				t.Errorf("%d bytes in style %d come out as %.100q", length, b.Style, got)
			}
		}
	}
}

func TestAnArrayHasItsIntegers(t *testing.T) {
	for want, array := range map[string]Array{
		"[...]int16{\n\t513, -1,\n}":                             {Elem: table.Int16},
		"[256]uint16{\n\t0x0201, 0xFFFF,\n}":                     {Elem: table.Uint16, Hex: true, Length: 256},
		"[...][2]uint8{\n\t{1, 2},\n\t{255, 255},\n}":            {Elem: table.Uint8, Block: 2},
		"[...][4]uint8{\n\t{ // 0\n\t\t1, 2, 255, 255,\n\t},\n}": {Elem: table.Uint8, Block: 4},
	} {
		if _, content := declare(t, Blob{Data: []byte{1, 2, 255, 255}, Array: &array}); !strings.HasSuffix(content, want+"\n") {
			t.Errorf("got\n%s\nwant\n%s", content, want)
		}
	}
}
