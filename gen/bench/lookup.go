//go:build unix

package main

import (
	"fmt"
	"os"
	"strings"

	"example.com/answertable/gen/bench/measure"
)

func (b *bench) keys() { b.program("keys") }

func (b *bench) manyKeys() {
	tenth := b.generator("tenth", "from = './keys/source.Tenth'")
	all := b.generator("frozen", "from = './keys/source.Million'")
	measure.Alternate(1, tenth, all, b.contender(b.module, "go", "run", "./mapscript"))
	built := measure.Alternate(1, b.builder("mapliteral"), b.builder("frozen"))
	measure.PrintTime("go build of a million keys, against a map literal", built[1], built[0], measure.Faster(8))
	made := measure.Alternate(3, tenth, all)
	measure.PrintTime("generating them, against a tenth as many: time", made[1], made[0], measure.AtMost(12))
	measure.PrintMemory("  memory", made[1], made[0], measure.AtMost(12))
}

func (b *bench) lookup() {
	b.program("lookup")
	b.run(b.module, 0, "go", "build", "-gcflags=-m", "-o", os.DevNull, "./lookup")
	const inlined = "rows16 packed16 packed32 packed64 smallRef largeRef rookAt fastRookAt letter upper"
	for name := range strings.FieldsSeq(inlined) {
		if b.err == nil && !strings.Contains(b.output, "can inline "+name+"\n") {
			fmt.Println(name, "does not inline: MISSED")
		}
	}
}
