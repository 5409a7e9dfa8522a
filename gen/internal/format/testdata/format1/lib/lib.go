package lib

import "math"

type Level int8

type Pair[T any] struct{ Left, Right T }

type Answer struct {
	Level  Level
	Big    uint64
	Low    int64
	Ratio  float32
	Text   string
	Lists  [][]byte
	Grid   [2]Pair[rune]
	Nested struct {
		Level `tag:"a = b"`
		On    bool
	}
	None struct{}
}

func Solve(n int, flag bool) (a Answer, err error) {
	a.Level, a.Big, a.Low, a.Ratio = Level(n-100), math.MaxUint64-uint64(n+1), math.MinInt64+int64(n+1)<<20, float32(n)/3
	a.Text = []string{"", "é\n", "\xff", "é\n"}[n+1]
	a.Lists = [][][]byte{nil, {}, {nil, {}}, {{1, 2}, {255}}}[n+1]
	a.Grid[1].Right, a.Nested.Level, a.Nested.On = 'a'+rune(n), Level(n), flag
	return a, nil
}

func Verify(int, bool, Answer) error { return nil }

func Float(r rune) float64 {
	return []float64{math.NaN(), math.Inf(1), math.Inf(-1), math.Copysign(0, -1)}[r-'a']
}

func Sparse(n int) uint64 {
	if n%256 == 7 {
		return 1 << 63
	}
	return 0
}
