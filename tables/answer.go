package tables

// NewspaperAnswer describes all legal plays of the newspaper delivery game on
// one row of houses.
type NewspaperAnswer struct {
	AfterOneTurn  int // distinct rows after one turn
	AfterTwoTurns int // distinct rows after two turns; a play that has won adds none
	MinTurns      int // fewest turns of a winning play, or -1 if none wins
	MaxTurns      int // most turns of a winning play, or -1 if none wins
}

// Ints returns the four values in the order of the fields.
func (a NewspaperAnswer) Ints() []int {
	return []int{a.AfterOneTurn, a.AfterTwoTurns, a.MinTurns, a.MaxTurns}
}
