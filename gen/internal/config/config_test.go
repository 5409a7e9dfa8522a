package config

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
)

const clean = `output = "gen/tables"

[tables.Game]
solver   = "./solver/game.Solve"
verify   = "example.com/check.Verify"
inputs.n = "2..18"
outside  = "error"
layout   = "rows"
doc      = """
One.
Two."""
parallel = true
`

// settings spells all that a config says, or its mistakes.
func settings(text string) string {
	c, err := Parse("c.toml", []byte(text))
	if err == nil {
		err = c.Problems.Err()
	}
	if err != nil {
		return err.Error()
	}
	out := c.Output
	for _, t := range c.Tables {
		out += fmt.Sprintln(t.Name, t.Solver.Dir, t.Solver.Name, t.Verify.Import, t.Verify.Name, t.Outside, t.Layout, t.Doc, t.Parallel)
		for _, r := range t.Ranges {
			out += fmt.Sprintln(r.Param, r.Min, r.Max)
		}
	}
	return out
}

func TestSpellingsMakeNoDifference(t *testing.T) {
	want := settings(clean)
	if !strings.HasSuffix(want, "game Solve example.com/check Verify error rows One.\nTwo. true\nn 2 18\n") {
		t.Fatalf("the clean config reads as %q", want)
	}
	edit := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	for name, text := range map[string]string{
		"byte-order mark":  "\uFEFF" + clean,
		"CRLF":             edit("\n", "\r\n"),
		"CR":               edit("\n", "\r"),
		"case of keys":     edit("output", "Output", "[tables", "[TABLES", "solver  ", "Solver", "inputs", "INPUTS"),
		"case of values":   edit("error", "Error", "rows", "ROWS", "true", "True"),
		"spaces":           edit(`= "./`, `= " ./`, `Solve"`, `Solve "`, "2..18", " 2 .. 18 ", `"error"`, `" error "`),
		"backslashes":      edit(`"gen/tables"`, `'.\gen\tables\'`, `"./solver/game.Solve"`, `".\\solver\\game.Solve"`),
		"other literals":   edit("2..18", "0b10..0x1_2"),
		"inline table":     edit(`inputs.n = "2..18"`, `inputs = { n = "2..18" }`),
		"dots in comments": "# " + strings.Repeat(".[", 40) + "\n" + clean,
	} {
		if got := settings(text); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestMistakes(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{`"2..18"`, `"2-18"`, `c.toml:6: input "n": "2-18" is not a range; write "2..18"`},
		{`"2..18"`, `"2...18"`, `write "2..18"`},
		{`"2..18"`, `"-5 to 5"`, `write "-5..5"`},
		{`"2..18"`, `[2, 18]`, `c.toml:6: input "n" must be a range in quotes; write "2..18"`},
		{`"2..18"`, `2..18`, `write the range in quotes, as "2..18"`},
		{`"2..18"`, `7`, `write "0..6" for that many values, or "7..7" for that value alone`},
		{`"2..18"`, `"18..2"`, `runs backwards; write "2..18"`},
		{`"2..18"`, `"false..1"`, "mixes a bool with a number"},
		{`"2..18"`, `"0..2^8-1"`, `is not a power in Go`},
		{`"2..18"`, `"0..<10"`, `write "0..10", which includes both ends`},
		{`layout `, `keys = "k"` + "\n#", "c.toml:6: table Game: keys takes the place of inputs"},
		{`layout `, `from = "m"` + "\n#", "c.toml:4: table Game: from takes the place of solver"},
		{`layout `, `optimise = "size"` + "\n#", `did you mean "optimize"?`},
		{`layout `, `optimize = "sise"` + "\n#", `did you mean "size"?`},
		{`"rows"`, `"embed"`, `embedded`},
		{`layout `, `radix = "16"` + "\n#", `radix must be 10 or 16`},
		{`layout `, `build = "linux, amd64"` + "\n#", `is not a build constraint`},
		{`layout `, `ignorecase`, `did you mean "ignore_case"?`},
		{`"2..18"`, `"0..1e3"`, `"1e3" is not a Go literal`},
		{`inputs.n`, `inputs`, `c.toml:6: tables.Game.inputs has the wrong form; write inputs.n = "2..18"`},
		{`"error"`, `"eror"`, `c.toml:7: outside cannot be "eror"; did you mean "error"?`},
		{`"error"`, `error`, `write text in quotes, as "error"`},
		{`"error"`, `“error”`, "curly quotes"},
		{`"error"`, `"error`, "c.toml:7: invalid TOML"},
		{`true`, `"true"`, "c.toml:12: parallel must be true or false"},
		{`layout `, `Outside`, `c.toml:8: "outside" and "Outside" are two spellings of one key`},
		{`layout `, `output`, `c.toml:8: key "output" applies to the whole config`},
		{`output`, `cache`, `c.toml:1: key "cache" belongs to a table`},
		{`solver  `, `# solver`, `c.toml:3: table "Game" has no solver`},
		{`"gen/tables"`, `"gen\tables"`, "c.toml:1: output \"gen\\tables\" holds a control character; a backslash"},
		{`"gen/tables"`, `"gen\lookup"`, "a backslash between double quotes"},
		{`"gen/tables"`, `3`, "c.toml:1: output must be text"},
		{`./solver/game.Solve`, `./solver/game`, "does not name a function"},
		{`./solver/game.Solve`, `./....Solve`, "does not name a function"},
		{`./solver/game.Solve`, `-x.Solve`, "does not name a function"},
		{`./solver/game.Solve`, `std.Solve`, "does not name a function"},
		{`[tables.Game]`, `[[tables.Game]]`, "c.toml:3: tables.Game has the wrong form"},
		{`[tables.Game]`, `[table.Game]`, `c.toml:3: unknown key "table"; did you mean "tables"?`},
		{`[tables.Game]`, `[tables.func]`, "cannot name a Go function"},
		{`[tables.Game]`, `[tables.len]`, "would hide Go's own len"},
		{`output`, "\xff\xfeo\x00", "UTF-16"},
		{`output`, "o\x00u\x00", "UTF-16"},
	} {
		if got := settings(strings.Replace(clean, c.old, c.new, 1)); !strings.Contains(got, c.want) || !strings.HasPrefix(got, "c.toml:") {
			t.Errorf("%s for %s: got %q, want %q", c.new, c.old, got, c.want)
		}
	}
}

func TestMistakesComeTogetherInFileOrder(t *testing.T) {
	got := settings(`zebra = 1
[tables.B]
sovler = "f"
[tables.A]
solver = "f"
cache = 1
[tables.B.inputs]
n = "1-2"
`)
	want := `c.toml:1: unknown key "zebra"; choose from output, package, header, tables
c.toml:3: unknown key "sovler"; did you mean "solver"?
c.toml:6: cache must be true or false, without quotes; write cache = true or cache = false
c.toml:8: input "n": "1-2" is not a range; write "1..2", which includes both ends`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestFindTellsOurConfigFromAnApplications(t *testing.T) {
	for text, ours := range map[string]bool{
		clean:                          true,
		"\uFEFF[Tables.T]\nsolver = x": true,
		"\xff\xfe[\x00t\x00a\x00b\x00l\x00e\x00s\x00.\x00": false,
		"[database]\ntables = 3":                           false,
		"port = {{ .Port }}\n# tables.":                    false,
	} {
		dir := t.TempDir()
		t.Chdir(dir)
		for name, content := range map[string]string{"config.toml": text, "go.mod": ""} {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if path, err := Find("."); (path == "config.toml") != ours || !ours && strings.Contains(err.Error(), "UTF-16") != (text[0] == 0xFF) {
			t.Errorf("%q: got %q, %v", text, path, err)
		}
	}
}

func TestRanges(t *testing.T) {
	for text, want := range map[string]string{
		"-348..347": "-348 347", "0..0x10FFFF": "0 1114111", "'a'..'z'": "97 122", `'\''..'.'`: "39 46",
		`'\x00'..'\u00e9'`: "0 233", "false..true": "false true", "+1..1_000": "1 1000",
		"0 .. 1<<bits - 1": "0 1<<bits - 1", "a.B..unicode.MaxRune": "a.B unicode.MaxRune",
	} {
		if r, err := parseRange(text); err != nil || fmt.Sprint(r.Min, r.Max) != want {
			t.Errorf("%s: got %v..%v, %v; want %s", text, r.Min, r.Max, err, want)
		}
	}
}

func FuzzParseRange(f *testing.F) {
	for _, seed := range []string{"2..18", "'a'..'z'", "-0x80 .. 0o7", "false..true", "2-18", `'\''..'.'`, "'..'"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := parseRange(text)
		if err != nil {
			return
		}
		again, err := parseRange(r.Min.String() + ".." + r.Max.String())
		if r.count().Sign() <= 0 || err != nil || fmt.Sprint(again.Min, again.Max) != fmt.Sprint(r.Min, r.Max) {
			t.Errorf("%q reads as %v..%v, and that as %v..%v, %v", text, r.Min, r.Max, again.Min, again.Max, err)
		}
	})
}

func TestDepthLimit(t *testing.T) {
	for depth, refused := range map[int]bool{maxDepth: false, maxDepth + 1: true} {
		dotted := strings.Repeat("a.", depth-1) + "a"
		for _, text := range []string{
			dotted + " = 1", "[" + dotted + "]",
			"a = " + strings.Repeat("{a = ", depth-1) + "1" + strings.Repeat("}", depth-1),
			"a = " + strings.Repeat("[\n", depth) + strings.Repeat("]", depth),
		} {
			if got := settings(text); strings.Contains(got, "over 16 deep") != refused {
				t.Errorf("%q: %s", text, got)
			}
		}
	}
}

func depthOf(value any) (depth int) {
	switch value := value.(type) {
	case map[string]any:
		for _, inner := range value {
			depth = max(depth, 1+depthOf(inner))
		}
	case []any:
		for _, inner := range value {
			depth = max(depth, 1+depthOf(inner))
		}
	case []map[string]any:
		for _, inner := range value {
			depth = max(depth, depthOf(inner))
		}
	}
	return depth
}

// FuzzDepthGuard checks that no quoting smuggles depth past the guard. A header
// and the keys below it are each allowed maxDepth.
func FuzzDepthGuard(f *testing.F) {
	deep := strings.Repeat("a.", 40) + "a = 1"
	for _, seed := range []string{
		clean, deep, `a = "\"" # '` + "\n" + deep, "a = '''x''''\n" + deep, `a = """\""""""` + "\n" + deep, `"#".` + deep,
		"a = " + strings.Repeat("[", 40) + strings.Repeat("]", 40),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		text, err := cleanText("c.toml", []byte(input))
		if err != nil {
			return
		}
		var value map[string]any
		if _, err := toml.Decode(text, &value); err == nil && depthOf(value) > 2*maxDepth {
			t.Errorf("depth %d passed the guard", depthOf(value))
		}
		if c, err := Parse("c.toml", []byte(input)); err == nil && len(c.Problems) > 0 && !strings.HasPrefix(c.Problems.Error(), "c.toml:") {
			t.Errorf("a problem has no position: %v", c.Problems)
		}
	})
}

// A shell that enters a link keeps its name in $PWD, but ".." is the real parent.
func TestParentOfALinkedDirectory(t *testing.T) {
	module := resolveLinks(t.TempDir())
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Mkdir(filepath.Join(module, "sub"), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(filepath.Join(module, "sub"), link); err != nil {
		t.Skip(err)
	}
	t.Chdir(link)
	c, err := Parse(filepath.Join("..", "config.toml"), []byte(`output = "tables"`))
	if want := filepath.Join(module, "tables"); err != nil || c.Output != want {
		t.Errorf("got %+v, %v; want the output in %s", c, err, want)
	}
}

func TestNameIsSpeltAsOnDisk(t *testing.T) {
	dir := t.TempDir()
	want := filepath.Join(dir, "Tables.toml")
	if err := os.WriteFile(want, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	if got := speltAsOnDisk(filepath.Join(dir, "TABLES.TOML")); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestTheReferenceHasEveryKeyOnce(t *testing.T) {
	reference, err := os.ReadFile("../../../docs/config.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(reference), "\n## Keys\n")
	section, _, _ = strings.Cut(section, "\n## ")
	for _, key := range slices.Concat(topKeys, tableKeys) {
		rows := regexp.MustCompile("\n\\| `"+key+"[`.]").FindAllString(section, -1)
		if len(rows) != 1 && key != "tables" {
			t.Errorf("the reference has %d rows for %s", len(rows), key)
		}
	}
}
