package tables_test

import (
	"errors"
	"fmt"

	"example.com/answertable/tables"
)

func ExampleNewspaperGame() {
	answer, err := tables.NewspaperGame(7)
	fmt.Printf("%+v %v\n", answer, err)

	_, err = tables.NewspaperGame(1)
	fmt.Println(errors.Is(err, tables.ErrNewspaperGameRange))
	// Output:
	// {AfterOneTurn:7 AfterTwoTurns:21 MinTurns:3 MaxTurns:26} <nil>
	// true
}

func ExampleNimPosition() {
	for n := 1; n <= 6; n++ {
		fmt.Println(tables.NimPosition(n))
	}
	// Output:
	// [1] <nil>
	// [1 2] <nil>
	// [4 5 6] <nil>
	// [2 3 4 6] <nil>
	// [1 5 7 9 11] <nil>
	// [1 3 5 7 8 9] <nil>
}

// NimPositionLen and NimPositionAt read a position without copying it.
func ExampleNimPositionAt() {
	stones := 0
	for i := range tables.NimPositionLen(5) {
		stones += tables.NimPositionAt(5, i)
	}
	fmt.Println(stones)
	// Output: 33
}
