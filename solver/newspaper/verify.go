package newspaper

import (
	"fmt"

	"example.com/answertable/tables"
)

// Verify checks an answer against closed forms, for n in 2..26. It shares no
// code with [Solve], so that one mistake cannot pass both.
func Verify(n int, a tables.NewspaperAnswer) error {
	if n < 2 || n > 26 {
		return fmt.Errorf("newspaper: cannot verify %d houses; n must be in 2..26", n)
	}
	afterTwoTurns := n * (n - 1) / 2
	switch n {
	case 2:
		afterTwoTurns = 0
	case 3:
		afterTwoTurns = 2
	}
	for _, field := range []struct {
		name      string
		got, want int
	}{
		{"AfterOneTurn", a.AfterOneTurn, n},
		{"AfterTwoTurns", a.AfterTwoTurns, afterTwoTurns},
		{"MinTurns", a.MinTurns, n / 2},
		{"MaxTurns", a.MaxTurns, n*(n+1)/2 - 2},
	} {
		if field.got != field.want {
			return fmt.Errorf("newspaper: %s is %d for %d houses, want %d", field.name, field.got, n, field.want)
		}
	}
	return nil
}
