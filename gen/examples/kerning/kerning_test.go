package kerning

import "testing"

func TestWidth(t *testing.T) {
	for text, want := range map[string]int{"WAVE": -120, "Té": -90, "oT": 0, "": 0} {
		if got := Width(text); got != want {
			t.Errorf("%q: got %d, want %d", text, got, want)
		}
	}
}
