package diff

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"example.com/answertable/gen/internal/table"
)

// randomSpans covers some of a type of 8 bits, with a few answers.
func randomSpans(t *testing.T, random *rand.Rand) *table.Table {
	t.Helper()
	input := &table.Type{Kind: []table.Kind{table.Int8, table.Uint8}[random.IntN(2)]}
	answer := &table.Type{Kind: table.Uint8}
	list := table.NewSpanList(input, &table.Values{Type: answer, Words: table.Words{0, 1, 2}})
	least, _ := input.Kind.Limits()
	longest := []int{1, 10, 300}[random.IntN(3)]
	for first := 0; first < 256; {
		last := min(first+random.IntN(longest), 255)
		if random.IntN(4) > 0 {
			list.Join(least+uint64(first), least+uint64(last), random.IntN(3))
		}
		first = last + 1
	}
	spans, answers, err := list.Finish()
	if err != nil {
		t.Fatal(err)
	}
	schema := table.Schema{Name: "T", Inputs: []table.Input{{Name: "n", Type: input}}, Answer: answer}
	return &table.Table{Schema: schema, Domain: spans, Answers: answers}
}

// answersOf spells the answer for each input.
func answersOf(t *table.Table) map[int64]string {
	answers := map[int64]string{}
	for entry := range t.Entries() {
		for n := int64(t.Domain.Key(entry, nil)[0].Word); n <= int64(t.LastKey(entry)[0].Word); n++ {
			answers[n] = t.At(entry).FormatWord()
		}
	}
	return answers
}

func TestSpansDifferWhereTheirInputsDo(t *testing.T) {
	random := rand.New(rand.NewPCG(42, 2))
	spell := func(v *table.Value) string {
		if v == nil {
			return ""
		}
		return v.FormatWord()
	}
	for round := range 300 {
		before, after := randomSpans(t, random), randomSpans(t, random)
		if round%5 == 0 { // a solver's table, which one of spans replaces
			before.Domain = table.Box{{Kind: before.Inputs[0].Type.Kind, Max: 4}}
			before.Answers = &table.Values{Type: before.Answer, Words: table.Words{1, 1, 0, 2, 2}}
		}
		olds, news := answersOf(before), answersOf(after)
		want, got := map[int64][2]string{}, map[int64][2]string{}
		lines := 0
		for n := int64(-128); n < 256; n++ {
			if change := [2]string{olds[n], news[n]}; olds[n] != news[n] {
				want[n] = change
				if want[n-1] != change {
					lines++
				}
			}
		}

		runs := slices.Collect(Compare("T", before, after).Runs())
		for _, run := range runs {
			for n := int64(run.First[0].Word); n <= int64(run.Last[0].Word); n++ {
				got[n] = [2]string{spell(run.Old), spell(run.New)}
			}
		}
		if !maps.Equal(got, want) || len(runs) != lines {
			t.Fatalf("round %d has %d runs, want %d, with the changes\n%v, want\n%v", round, len(runs), lines, got, want)
		}
	}
}
