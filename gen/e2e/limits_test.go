//go:build unix

package e2e

import (
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

func needMemoryCap(t *testing.T) {
	t.Helper()
	if runtime.GOOS != "linux" || raceEnabled || !isFull {
		t.Skip("needs FULL=1, and Linux's limit on data memory, which the race detector exceeds")
	}
}

func TestLimitsUnderMemoryCap(t *testing.T) {
	t.Parallel()
	needMemoryCap(t)
	const solvers = `package m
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
		func length(key string) int { return len(key) }
		func sparseKeys(yield func(uint32) bool) { for n := uint32(0); n < 8e6; n++ { yield(n * 0x9E3779B1) } }
		func same(key uint32) uint32 { return key }
		func noises(n int) []uint64 {
			s := make([]uint64, 1<<17)
			for i := range s { s[i] = noise(n<<17 + i) }
			return s
		}`
	table := func(settings string) string { return "tables.t = { " + settings + " }" }
	for name, c := range map[string]struct{ config, want string }{
		"config size":  {strings.Repeat("# padding\n", 110_000), "over the limit of 1 MiB"},
		"dotted key":   {strings.Repeat("a.", 20_000) + "a = 1", "over 16 deep"},
		"nesting":      {"a = " + strings.Repeat("[", 40_000), "over 16 deep"},
		"entries":      {table("solver = 'noise', inputs.n = '0..16777216'"), "16777217 entries, over the limit"},
		"overflow":     {table("solver = 'pair', inputs = { a = '0..0xFFFFFFFFFFFFFFFF', b = '1..0x100000000' }"), "entries, over the limit"},
		"unpacked":     {table("solver = 'mebibyte', inputs.n = '0..9999'"), "256 MiB before packing"},
		"empty values": {table("solver = 'nothings', inputs.n = '0..1'"), "256 MiB before packing"},
		"packed":       {table("solver = 'noise', inputs.n = '1..16777216'"), "32 MiB after packing"},
		"packed lists": {table("solver = 'noises', inputs.n = '1..255'"), "32 MiB after packing"},
		"long keys":    {table("solver = 'length', keys = 'kibibyteKeys'"), "32 MiB after packing"},
		"many keys":    {table("solver = 'same', keys = 'sparseKeys'"), "32 MiB after packing"},
		"endless keys": {table("solver = 'noise', keys = 'endless'"), "answertable.toml:1: table t: the source m.endless gives over the limit"},
		"rows":         {table("solver = 'mebibyte', inputs.n = '0..9999', layout = 'rows'"), "1,048,576 values as rows"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := newModule(t, map[string]string{"m.go": solvers, "answertable.toml": c.config})
			output := runWith(t, dir, []string{"GOGC="}, "sh", "-c", "ulimit -d 1048576 && answertable; echo exit $?")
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
