package gocode

import (
	"strings"
	"testing"

	"example.com/answertable/gen/internal/table"
)

func TestTemplatesHideNoName(t *testing.T) {
	f := NewFile(Settings{
		Package:  "p",
		Table:    "T",
		Params:   []string{"n", "len"},
		Referred: []string{"sum"},
		Library:  map[string]string{"twice": `func _twice(n int) int { return 2 * n }`},
	})
	early := f.Qualify(table.Name{Path: "example.com/early", Qualifier: "early", Ident: "X"})
	body := f.InAccessor().Fill(`
		n, sum, early, late := $early, 1, 2, 3 // a sum, with $nothing in it
		$nothing
		_ = bits.Len(uint(_twice(n) + sum + early + late + len("sum")))`, Holes{"early": early, "nothing": nil})
	late := f.Qualify(table.Name{Path: "example.com/late", Qualifier: "late", Ident: "X"})
	f.Declare("", f.InHelper().Fill("func _f($params int) {\n$body\n_ = $late\n}",
		Holes{"params": List(f.Params()...), "body": body, "late": late}))

	const want = `
import (
	"example.com/early"
	late_ "example.com/late"
	"math/bits"
)

func _T_f(n, len_ int) {
	n_, sum_, early_, late := early.X, 1, 2, 3 // a sum, with $nothing in it
	_ = bits.Len(uint(_T_twice(n_) + sum_ + early_ + late + len("sum")))
	_ = late_.X
}

func _T_twice(n int) int { return 2 * n }
`
	if got, err := f.Render(); err != nil || !strings.HasSuffix(string(got), want) {
		t.Errorf("got %v and\n%s", err, got)
	}
}
