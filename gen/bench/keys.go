//go:build unix

package main

import "example.com/answertable/gen/bench/measure"

func (b *bench) keys() { b.program("keys") }

func (b *bench) manyKeys() {
	tenth, million := b.generator("tenth", "from = './keys/source.Tenth'"), b.generator("frozen", "from = './keys/source.Million'")
	measure.Alternate(1, tenth, million, b.contender(b.module, "go", "run", "./mapscript"))
	made, built := measure.Alternate(3, tenth, million), measure.Alternate(1, b.builder("mapliteral"), b.builder("frozen"))
	measure.Print("go build of a million integer keys, against a map literal", "s", built[1].Seconds, built[0].Seconds, measure.Target{AtLeast: 8})
	measure.Print("generating them, against a tenth as many: time", "s", made[1].Seconds, made[0].Seconds, measure.Target{AtMost: 12})
	measure.Print("  memory", "MiB", made[1].Mebibytes, made[0].Mebibytes, measure.Target{AtMost: 12})
}
