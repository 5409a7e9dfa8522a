//go:build unix

package e2e

import (
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

func needMemoryCap(t *testing.T) {
	t.Helper()
	if runtime.GOOS != "linux" || raceEnabled || !isFull {
		t.Skip("needs FULL=1, and Linux's limits on memory, which the race detector exceeds")
	}
}

func TestLimitsUnderMemoryCap(t *testing.T) {
	t.Parallel()
	needMemoryCap(t)
	const solvers = `package m
		import "strconv"
		func pair(a, b uint64) bool { return true }
		func mebibyte(n int) []byte { return make([]byte, 1<<20) }
		func nothings(n int) []struct{} { return make([]struct{}, 1<<30) }
		func endless(yield func(int) bool) { for n := 0; yield(n); n++ {} }
		func noise(n int) uint64 { return uint64(n) * 0x9E3779B97F4A7C15 }
		func kibibyteKeys(yield func(string) bool) {
			key := make([]byte, 1<<10)
			for n := 0; n < 200_000; n++ {
				key[0], key[1], key[2] = byte(n), byte(n>>8), byte(n>>16)
				yield(string(key))
			}
		}
		func longKeys(yield func(string) bool) {
			n := 0
			kibibyteKeys(func(key string) bool { n++; return n > 60_000 || yield(key+key) })
		}
		func mebibyteFor(key string) (a [1 << 20]byte) { return a }
		func widen(key uint32) (a [4]uint64) { return a }
		func text(n int) string { return strconv.Itoa(n) + string(make([]byte, 4000)) }
		func texts() map[int]string {
			all := map[int]string{}
			long := string(make([]byte, 64_000))
			for n := 0; n < 6000; n++ { all[n] = long[:32_000+n] }
			return all
		}
		type Kind uint8
		const NAME Kind = 0
		func kinds(n uint8) (all [4096]Kind) { return all }
		func length(key string) int { return len(key) }
		func sparseKeys(yield func(uint32) bool) { for n := uint32(0); n < 8e6; n++ { yield(n * 0x9E3779B1) } }
		func mixed(key uint32) uint32 { return uint32(uint64(key) * uint64(key) * 0x9E3779B97F4A7C15 >> 32) }
		func sharedRows() [][][]uint8 {
			all, rows, row := make([][][]uint8, 1<<16), make([][]uint8, 1<<16), make([]uint8, 1<<16)
			for i := range all { all[i], rows[i] = rows, row }
			return all
		}
		func noises(n int) []uint64 {
			s := make([]uint64, 1<<17)
			for i := range s { s[i] = noise(n<<17 + i) }
			return s
		}`
	// As make install builds it, since the C library reserves much address space.
	command := filepath.Join(t.TempDir(), "answertable")
	run(t, repoRoot(t), "go", "build", "-tags", "osusergo", "-o", command, "./gen/cmd/answertable")
	table := func(settings string) string { return "tables.t = { " + settings + " }" }
	for name, c := range map[string]struct{ config, want string }{
		"config size":            {strings.Repeat("# padding\n", 110_000), "over the limit of 1 MiB"},
		"dotted key":             {strings.Repeat("a.", 20_000) + "a = 1", "over 16 deep"},
		"nesting":                {"a = " + strings.Repeat("[", 40_000), "over 16 deep"},
		"entries":                {table("solver = 'noise', inputs.n = '0..16777216'"), "16777217 entries, over the limit"},
		"overflow":               {table("solver = 'pair', inputs = { a = '0..0xFFFFFFFFFFFFFFFF', b = '1..0x100000000' }"), "entries, over the limit"},
		"unpacked":               {table("solver = 'mebibyte', inputs.n = '0..9999'"), "256 MiB before packing"},
		"empty values":           {table("solver = 'nothings', inputs.n = '0..1'"), "256 MiB before packing"},
		"packed":                 {table("solver = 'noise', inputs.n = '1..16777216'"), "32 MiB after packing"},
		"packed lists":           {table("solver = 'noises', inputs.n = '1..255'"), "32 MiB after packing"},
		"long keys":              {table("solver = 'length', keys = 'kibibyteKeys'"), "32 MiB after packing"},
		"many keys":              {table("solver = 'mixed', keys = 'sparseKeys'"), "32 MiB after packing"},
		"endless keys":           {table("solver = 'noise', keys = 'endless'"), "answertable.toml:1: table t: the source m.endless gives over the limit"},
		"longer keys":            {table("solver = 'length', keys = 'longKeys'"), "32 MiB after packing"},
		"long keys as rows":      {table("solver = 'length', keys = 'longKeys', layout = 'rows'"), "32 MiB as rows"},
		"long keys embedded":     {table("solver = 'mebibyteFor', keys = 'kibibyteKeys', layout = 'embedded'"), "256 MiB before packing"},
		"many keys as rows":      {table("solver = 'mixed', keys = 'sparseKeys', layout = 'rows'"), "1,048,576 values as rows"},
		"many keys embedded":     {table("solver = 'widen', keys = 'sparseKeys', layout = 'embedded'"), "256 MiB before packing"},
		"long answers":           {table("solver = 'text', inputs.n = '1..60000'"), "32 MiB after packing"},
		"long answers as rows":   {table("solver = 'text', inputs.n = '1..60000', layout = 'rows'"), "32 MiB as rows"},
		"long answers embedded":  {table("solver = 'text', inputs.n = '1..70000', layout = 'embedded'"), "256 MiB before packing"},
		"long frozen answers":    {table("from = 'texts'"), "32 MiB after packing"},
		"long names":             {table("solver = 'kinds', layout = 'rows'"), "144 MiB in the Go file"},
		"shared rows":            {table("from = 'sharedRows', params = 'i, j, k', layout = 'embedded'"), "281474976710656 entries, over the limit"},
		"shared rows as answers": {table("from = 'sharedRows', params = 'i, j'"), "4294967296 entries, over the limit"},
		"nested params":          {table("from = 'sharedRows', params = 'i " + strings.Repeat("[]", 90_000) + "int'"), "params is over the limit of 4 KiB"},
		"rows":                   {table("solver = 'mebibyte', inputs.n = '0..9999', layout = 'rows'"), "1,048,576 values as rows"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := newModule(t, map[string]string{"m.go": strings.ReplaceAll(solvers, "NAME", strings.Repeat("Long", 50)), "answertable.toml": c.config})
			output := runWith(t, dir, []string{"GOGC="}, "sh", "-c", `ulimit -v 1048576 && "$0"; echo exit $?`, command)
			if !strings.Contains(output, c.want) || !strings.HasSuffix(output, "exit 2\n") {
				t.Errorf("want exit 2 and %q, got:\n%.2000s", c.want, output)
			}
		})
	}
}

func TestLargeAnswersUnderMemoryCap(t *testing.T) {
	t.Parallel()
	needMemoryCap(t)
	const solvers = `package m
		func text(b bool) string {
			s := make([]byte, 31<<19)
			for i := range s { s[i] = byte(uint32(i) * 0x9E3779B9 >> 24) }
			if b { return string(s) + string(s) }
			return ""
		}
		func noise(n int) uint64 { x := uint64(n) * 0x9E3779B97F4A7C15; return x ^ x>>29 }`
	for name, c := range map[string]struct{ settings, then string }{
		"one string":         {"solver = 'text'", "answertable check && answertable diff . ."},
		"one string as rows": {"solver = 'text', layout = 'rows'", "true"},
		"embedded":           {"solver = 'noise', inputs.n = '1..1<<23', layout = 'embedded'", "go build && answertable diff . . && answertable show t 5"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := newModule(t, map[string]string{"m.go": solvers, "answertable.toml": "tables.t = { " + c.settings + " }"})
			if output := runWith(t, dir, []string{"GOGC="}, "sh", "-c", "ulimit -d 1048576 && answertable && "+c.then); !strings.Contains(output, "wrote t_gen.go") {
				t.Errorf("the commands printed:\n%.2000s", output)
			}
		})
	}
}

var raceEnabled = func() bool {
	info, _ := debug.ReadBuildInfo()
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}()

// By a hash, these keys would be over the limit for the packed layout.
func TestKeysThatNeedNoHashAreNotRefused(t *testing.T) {
	t.Parallel()
	if !isFull {
		t.Skip("set FULL to pack twelve million keys")
	}
	dir := newModule(t, map[string]string{
		"m.go": `package main
			func pairs(yield func([2]uint16) bool) { for n := 0; n < 12e6; n++ { yield([2]uint16{uint16(n >> 12), uint16(n & 4095)}) } }
			func isOdd(a, b uint16) bool { return (a+b)%2 == 1 }
			func main() { println(odd(2929, 0)); println(odd(2929, 4095)) }`,
		"answertable.toml": "tables.odd = { solver = 'isOdd', keys = 'pairs' }",
	})
	run(t, dir, "answertable")
	if got := run(t, dir, "go", "run", "."); got != "true true\nfalse false\n" {
		t.Errorf("the last row has %q", got)
	}
}
