// Answertable turns a pure Go function, or a map, into a constant lookup table.
//
// Given this file,
//
//	package squares
//
//	//go:generate answertable
//
//	func slowSquare(n int) int { return n * n }
//
// and this answertable.toml beside it,
//
//	[tables.square]
//	solver   = "slowSquare"
//	inputs.n = "0..99"
//
// go generate calls slowSquare on every input and writes square_gen.go, which
// declares
//
//	const squareMinN, squareMaxN = 0, 99
//	func square(n int) int
//
// A lookup takes constant time, and the table needs no work at start-up. Commit
// the file: go build does not run go generate.
//
// Usage:
//
//	answertable [generate [TABLE...]]   solve, verify and write the tables
//	answertable check [TABLE...]        report files that are out of date
//	answertable diff [OLD [NEW]]        compare answers between revisions or directories
//	answertable show TABLE [INPUT...]   print a table or one entry
//	answertable version                 print the version
//
// An argument such as ./... makes the first three cover every config beneath a
// directory. Each command explains its flags with --help. The exit code is 0 for success or
// no difference, 1 for a difference, and 2 for any failure. The config's keys are
// in docs/config.md.
package main

import (
	"os"

	"example.com/answertable/gen/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr)) }
