// Package sums holds tables that are each the running sum of the one before.
package sums

func sum(n int, term func(int) int64) (sum int64) {
	for i := 0; i <= n; i++ {
		sum += term(i)
	}
	return sum
}

func solveFirst(n int) int64  { return sum(n, func(i int) int64 { return int64(i + edit) }) }
func solveSecond(n int) int64 { return sum(n, first) }
func solveThird(n int) int64  { return sum(n, second) }
func solveFourth(n int) int64 { return sum(n, third) }
