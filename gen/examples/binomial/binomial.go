// Package binomial shows a table with two inputs, a verifier, and a lookup that
// reports whether its inputs were in range.
package binomial

import (
	"fmt"
	"math/big"
)

//go:generate go tool answertable

// choose builds Pascal's triangle down to row n.
func choose(n, k int) uint32 {
	row := make([]uint32, k+1)
	row[0] = 1
	for range n {
		for i := k; i > 0; i-- {
			row[i] += row[i-1]
		}
	}
	return row[k]
}

// verifyChoose stops generation if a wider range overflows.
func verifyChoose(n, k int, ways uint32) error {
	if want := new(big.Int).Binomial(int64(n), int64(k)); want.Cmp(big.NewInt(int64(ways))) != 0 {
		return fmt.Errorf("got %d, want %v", ways, want)
	}
	return nil
}
