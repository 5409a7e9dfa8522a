package e2e

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// editable is a search with a number in each place that an edit could change its answers from. Each is marked
// by the comment after it.
var editable = map[string]string{
	"go.mod": "module m\n\ngo 1.21\n\nrequire other v0.0.0\n\nreplace other => ./other\n",
	"answertable.toml": `[tables]
dist  = { from = "search(1000 /*argument*/).Dist", cache = true }
bonus = { solver = "./rules.Bonus", inputs.n = "0..3", cache = true }
`,
	"m.go": `package m

import (
	_ "embed"
	"m/rules"
	"other"
)

//go:embed start.txt
var start string

var offset = half(2000 /*initialiser*/)

var movers []rules.Mover

func init() { movers = append(movers, rules.King{}, step(1000 /*init*/)) }

type step int

func (s step) Move(n int) int { return n + int(s) + 1000 /*method*/ }

func half(n int) int { return n / 2 }

func unused() int { return 1000 /*unused*/ }

// 1000 /*comment*/
func search(depth int) (r struct{ Dist []int64 }) {
	for n, letter := range start[:4] {
		sum := depth + offset + int(letter) + bonus(n) + other.Cost() + 1000 /*function*/
		for _, m := range movers {
			sum = m.Move(sum)
		}
		r.Dist = append(r.Dist, int64(sum))
	}
	return r
}
`,
	"start.txt": "1000 /*embedded*/",
	"rules/rules.go": `package rules

type Mover interface{ Move(int) int }

type King struct{}

var reach int

func init() { reach = 1000 /*their init*/ }

const edge = 1000 /*constant*/

func (King) Move(n int) int { return n + reach + edge + 1000 /*their method*/ }

func Bonus(n int) int { return n + 1000 /*looked up*/ }
`,
	"other/go.mod":   "module other\n\ngo 1.21\n",
	"other/other.go": "package other\n\nfunc Cost() int { return 1000 /*module*/ }\n",
}

var markedNumber = regexp.MustCompile(`\d{4} /\*([a-z ]+)\*/`)

// A spot is one of those numbers.
type spot struct{ file, text, mark string }

func TestQuickCheckSeesEveryChangedAnswer(t *testing.T) {
	t.Parallel()
	var spots []spot
	for _, file := range slices.Sorted(maps.Keys(editable)) {
		for _, match := range markedNumber.FindAllStringSubmatch(editable[file], -1) {
			spots = append(spots, spot{file, match[0], match[1]})
		}
	}
	dir := newModule(t, editable)
	run(t, dir, "answertable")
	check := func(args ...string) (output string, passes bool) {
		cmd := exec.Command("answertable", append([]string{"check", "dist"}, args...)...)
		cmd.Dir = dir
		printed, err := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() > 1 {
			t.Fatalf("%v: %s", err, printed)
		}
		return string(printed), err == nil
	}
	random := rand.New(rand.NewPCG(35, 1))
	for round := range len(spots) + cases(1, 4) { // each alone, and then in threes
		edited := []spot{spots[round%len(spots)]}
		if round >= len(spots) {
			edited = append(edited, spots[random.IntN(len(spots))], spots[random.IntN(len(spots))])
		}
		files := maps.Clone(editable)
		for _, s := range edited {
			number := fmt.Sprintf("%d /*%s*/", 3000+random.IntN(6000), s.mark)
			files[s.file] = strings.Replace(files[s.file], s.text, number, 1)
		}
		for name, content := range files {
			if random.IntN(2) == 0 && name != "start.txt" {
				content = strings.ReplaceAll(content, "\n", "\r\n")
			}
			write(t, dir, name, content)
		}
		_, isTrusted := check("--quick")
		solved, _ := check()
		hasChanged := strings.Contains(solved, "generate would make these changes")
		isHarmless := !slices.ContainsFunc(edited, func(s spot) bool { return s.mark != "unused" && s.mark != "comment" })
		if isTrusted == hasChanged || isTrusted != isHarmless {
			t.Errorf("after edits to %v, a quick check passes: %t, and a full one says:\n%s", edited, isTrusted, solved)
		}
	}
}
