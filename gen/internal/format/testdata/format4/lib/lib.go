package lib

type Cell int8

const (
	O Cell = iota - 1
	Empty
	X
)

type Position struct {
	Board [2][2]Cell
	Turn  bool
}

var Positions = map[Position]uint8{
	{}:                            1,
	{[2][2]Cell{{X}}, true}:       2,
	{[2][2]Cell{{X}, {O}}, false}: 3,
}

var Wide = map[[3]uint64]bool{{0, 1 << 40, 100}: true, {1<<64 - 1, 0, 101}: false}

func Many() *[4097][4096]bool {
	many := new([4097][4096]bool)
	many[4096][7] = true
	return many
}
