//go:build unix

package main

import "example.com/answertable/gen/bench/measure"

// shapes measures spans, and a table with holes.
func (b *bench) shapes() {
	b.racesOf("shapes")

	const spans = "span = 'From..To'\nfrom = './shapes/source."
	each := b.dataSize(spans+"Addresses'") / 380_000
	measure.Print("bytes a span of addresses, against 3.4", "B", each, 3.4, measure.AtMost(1))
	made := measure.Alternate(3, b.generator("all", spans+"ManyAddresses'"), b.generator("tenth", spans+"Addresses'"))
	measure.PrintTime("generating 3,800,000 spans, against a tenth as many: time", made[0], made[1], measure.AtMost(12))
	measure.PrintMemory("  memory", made[0], made[1], measure.AtMost(12))

	const calendar = "inputs = { year = '1900..2099', month = '1..12', day = '1..31' }\nsolver = './shapes/source."
	withHoles, withSentinel := b.dataSize(calendar+"Day'"), b.dataSize(calendar+"DayOrZero'")
	measure.Print("data of the calendar, against a sentinel", "B", withHoles, withSentinel, measure.AtMost(1.3))
}
