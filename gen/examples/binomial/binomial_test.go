package binomial

import "testing"

func TestChoose(t *testing.T) {
	for n := -2; n <= ChooseMaxN+2; n++ {
		for k := -2; k <= ChooseMaxK+2; k++ {
			ways, ok := Choose(n, k)
			if want := 0 <= n && n <= 34 && 0 <= k && k <= 34; ok != want || !ok && ways != 0 {
				t.Errorf("Choose(%d, %d) = %d, %t", n, k, ways, ok)
			} else if ok {
				if err := verifyChoose(n, k, ways); err != nil {
					t.Errorf("Choose(%d, %d): %v", n, k, err)
				}
			}
		}
	}
}

func TestVerifierCatchesOverflow(t *testing.T) {
	if verifyChoose(35, 17, choose(35, 17)) == nil {
		t.Error("35 choose 17 does not fit a uint32, but passed")
	}
}
