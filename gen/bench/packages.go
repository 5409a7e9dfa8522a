//go:build unix

package main

import (
	"fmt"

	"example.com/answertable/gen/bench/measure"
)

// manyPackages generates one table that reaches all of a module's 200 packages.
func (b *bench) manyPackages() {
	const packages = 200
	for n := range packages {
		var imports, calls string
		for inner := 2*n + 1; inner <= 2*n+2 && inner < packages; inner++ {
			imports += fmt.Sprintf("import \"bench/many/p%d\"\n", inner)
			calls += fmt.Sprintf(" + p%d.F(n)", inner)
		}
		code := fmt.Sprintf(onePackage, n, imports, calls)
		for i := range 30 {
			code += fmt.Sprintf(unreachedType, i)
		}
		b.write(fmt.Sprintf("many/p%d/p.go", n), code)
	}
	const settings = "solver = './many/p0.F'"
	now, then := b.generator("manynow", settings), b.generatorWith(b.released(), "manythen", settings)
	measure.Alternate(1, now, then)
	c := measure.Alternate(11, now, then)
	measure.PrintTime("a table that reaches 200 packages, against the release", c[0], c[1], measure.AtMost(1.3))
}

const onePackage = `package p%[1]d

import "fmt"
%[2]s
var table [16]int

func init() {
	for i := range table {
		table[i] = i * %[1]d
	}
}

func F(n uint8) int { return 3*table[n&15]%[3]s }
`

const unreachedType = `
type T%[1]d struct{ lines []string }

func (t *T%[1]d) Count(n int) {
	for i := range n {
		t.lines = append(t.lines, fmt.Sprint(i*n))
	}
}
`
