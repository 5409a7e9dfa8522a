package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// TestTheReadmesSizes holds the tables whose sizes the README gives to those, or the same searches on smaller boards
// to what they take with the same methods.
func TestTheReadmesSizes(t *testing.T) {
	t.Parallel()
	searches := contents(t, "../bench/testdata/module", nil)
	dir := newModule(t, map[string]string{
		"go.mod":            "module m\n\ngo 1.24\n",
		"endings/pieces.go": searches["endings/pieces.go"],
		"endings/small.go": `package endings
			func Small() *[2][25][25][25][25]int8 { return (*[2][25][25][25][25]int8)(solve(5, king, bishop, knight, king)) }`,
		"curves/source.go":  searches["curves/source/source.go"],
		"puzzle/connect.go": strings.Replace(searches["puzzle/connect.go"], "ranks = 5, 4", "ranks = 4, 4", 1),
		"answertable.toml": `[tables]
			rook    = { from = "./endings.Rook", params = "s, k, r, e", layout = "embedded", optimize = "size" }
			folded  = { from = "./endings.Rook", params = "s, k, r, e", layout = "embedded" }
			sine    = { solver = "./curves.Sine", inputs.n = "0..16383", layout = "embedded", optimize = "size" }
			bishop  = { from = "./endings.Small", params = "s, k, b, n, e", layout = "embedded", optimize = "size" }
			connect = { from = "./puzzle.ConnectFour", layout = "embedded" }
			upper   = { solver = "unicode.ToUpper", inputs.r = "0..0x10FFFF", layout = "embedded" }
			least   = { solver = "unicode.ToUpper", inputs.r = "0..0x10FFFF", layout = "embedded", optimize = "size" }`,
		"m.go": "package m",
	})
	run(t, dir, "answertable")
	for name, most := range map[string]int{
		"rook": 27_500, "folded": 83_000, "sine": 2700, "bishop": 25_000, "connect": 44_000, "upper": 12_500, "least": 1550,
	} {
		content, err := os.ReadFile(filepath.Join(dir, name+"_gen.bin"))
		_, data, _ := strings.Cut(string(content), "\n\n")
		if err != nil || len(data) > most || len(data) < most/2 {
			t.Errorf("%s takes %d bytes, want up to %d: %v", name, len(data), most, err)
		}
	}
}
