package keywords

import "testing"

func TestClassify(t *testing.T) {
	for word, want := range map[string]Token{"select": Select, "WHERE": Where, "By": By, "selects": Name, "b": Name, "": Name} {
		if got := Classify([]byte(word)); got != want || keyword(word) != want {
			t.Errorf("%q: got %d, want %d", word, got, want)
		}
	}
	word := []byte("Limit")
	if allocations := testing.AllocsPerRun(10, func() { Classify(word) }); allocations != 0 {
		t.Errorf("a lookup allocates %v times", allocations)
	}
}
