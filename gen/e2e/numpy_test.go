package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

const exported = `package m

import "math"

type Move struct {
	Größe int16
	Path  [2][3]uint8
	Inner struct {
		OK bool
		X  float32
	}
}

func product(a int8, b bool) int { return int(a) << 33 * map[bool]int{true: -1, false: 1}[b] }

func huge(n uint8) uint64 { return math.MaxUint64 - uint64(n) }

func wave(n uint8) [2][3]float64 { return [2][3]float64{{float64(n) / 3}, {2: -float64(n)}} }

func move(n uint8) (m Move) {
	m.Größe, m.Path[1][2], m.Inner.OK, m.Inner.X = -int16(n), n, n%2 == 0, float32(n)/4
	return m
}

func moves(b bool) [2]Move { return [2]Move{move(1), move(map[bool]uint8{true: 7}[b])} }

func only() uint16 { return 7 }

func isOdd(answer int32) bool { return answer%2 != 0 }

var (
	some   = []int32{5, -3, 8}
	boards = map[[9]int8]Move{{1, 8: -1}: move(3), {}: move(4)}
	pairs  = map[struct{ A uint16; B bool }]uint32{{300, true}: 1 << 31, {2, false}: 5}
	none   = map[int]bool{}
	empty  [][3]int16
)
`

// loadsEach compares the exports that it is given with their JSON, entry by entry.
const loadsEach = `
import json, sys, numpy

def plain(value):
    if value.dtype.names is not None and value.ndim == 0:
        return {name: plain(value[name]) for name in value.dtype.names}
    return [plain(element) for element in value] if value.ndim else value.item()

for argument in sys.argv[1:]:
    name, _, shape = argument.partition(":")
    array = numpy.load(name + ".npy", mmap_mode=None if name in ("None", "Empty") else "r")
    entries = json.load(open(name + ".json", encoding="utf-8"))
    assert open(name + ".npy", "rb").read(8) == b"\x93NUMPY\x01\x00", name
    assert getattr(array, "offset", 0) % 64 == 0, name
    if shape == "records":
        got = [list(plain(record).values()) for record in array]
        want = [list(e["inputs"].values()) + [e["answer"]] for e in entries]
    else:
        assert str(array.shape) == shape, (name, array.shape)
        inputs = len(entries[0]["inputs"]) if entries else 1
        got = [plain(array[index]) for index in numpy.ndindex(array.shape[:inputs])]
        want = [e["answer"] for e in entries]
    assert got == want, (name, got, want)
    print(name, len(got))
`

// python returns an interpreter that has NumPy. Debian's own may not be the first on the path.
func python(t *testing.T) string {
	t.Helper()
	for _, command := range []string{"python3", "/usr/bin/python3"} {
		if exec.Command(command, "-c", "import numpy").Run() == nil {
			return command
		}
	}
	if os.Getenv("NEEDS_NUMPY") != "" {
		t.Fatal("no python3 has NumPy")
	}
	t.Skip("no python3 has NumPy")
	return ""
}

func TestNumPyLoadsEachKindOfTable(t *testing.T) {
	t.Parallel()
	command := []string{python(t), "-c", loadsEach}
	tables := []struct{ name, settings, inputs, shape string }{
		{"Product", "solver = 'product', inputs.a = '-3..4', layout = 'packed', build = ''", "", "(8, 2)"},
		{"Part", "solver = 'product', inputs.a = '-3..4', build = ''", "a=-1..1", "records"},
		{"Huge", "solver = 'huge', layout = 'embedded', optimize = 'size'", "", "(256,)"},
		{"Wave", "solver = 'wave'", "", "(256, 2, 3)"},
		{"OneMove", "solver = 'move'", "", "(256,)"},
		{"Moves", "solver = 'moves', layout = 'packed'", "", "(2, 2)"},
		{"Only", "solver = 'only'", "", "()"},
		{"List", "from = 'some'", "", "(3,)"},
		{"IsOdd", "solver = 'isOdd', keys = 'some'", "", "records"},
		{"Boards", "from = 'boards', layout = 'packed'", "", "records"},
		{"Pairs", "from = 'pairs'", "", "records"},
		{"None", "from = 'none'", "", "records"},
		{"Empty", "from = 'empty'", "", "(0, 3)"},
	}
	config := ""
	for _, c := range tables {
		config += fmt.Sprintf("tables.%s = { %s }\n", c.name, c.settings)
	}
	dir := newModule(t, map[string]string{"m.go": exported, "answertable.toml": config})
	run(t, dir, "answertable")
	for _, c := range tables {
		for _, format := range []string{"npy", "json"} {
			run(t, dir, strings.Fields(fmt.Sprintf("answertable show %s %s --format %s -o %[1]s.%[3]s", c.name, c.inputs, format))...)
		}
		command = append(command, c.name+":"+c.shape)
	}
	const want = "Product 16 Part 6 Huge 256 Wave 256 OneMove 256 Moves 2 Only 1 List 3 IsOdd 3 Boards 2 Pairs 2 None 0 Empty 0"
	if got := strings.Join(strings.Fields(run(t, dir, command...)), " "); got != want {
		t.Errorf("NumPy compared %s, want %s", got, want)
	}
}

func TestNumPyLoadsALongHeaderAsTheWarningSays(t *testing.T) {
	t.Parallel()
	var fields strings.Builder
	for n := range 4000 {
		fmt.Fprintf(&fields, "Fält%d int8\n", n)
	}
	dir := newModule(t, map[string]string{
		"m.go":             "package m\ntype Wide struct {\n" + fields.String() + "}\nvar wide = []Wide{{Fält3999: 7}}",
		"answertable.toml": "tables.T.from = 'wide'",
	})
	run(t, dir, "answertable")
	warning := run(t, dir, "answertable", "show", "T", "--format", "npy", "-o", "t.npy")
	load := regexp.MustCompile(`numpy\.load\(path, max_header_size=\d+\)`).FindString(warning)
	if got := run(t, dir, python(t), "-c", "import numpy; path = 't.npy'; print("+load+"['Fält3999'])"); got != "[7]\n" {
		t.Errorf("after the warning %q, NumPy gives %q", warning, got)
	}
}
