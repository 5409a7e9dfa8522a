package parallel

import (
	"slices"
	"testing"
)

func TestEachNumberComesOnce(t *testing.T) {
	times := make([]int, 1000)
	For(len(times), func(i int) { times[i]++ })
	if slices.Min(times) != 1 || slices.Max(times) != 1 {
		t.Errorf("the numbers came %v times", times)
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if reason := recover(); reason != 7 {
			t.Errorf("recovered %v", reason)
		}
	}()
	For(10, func(i int) {
		if i == 7 {
			panic(i)
		}
	})
}
