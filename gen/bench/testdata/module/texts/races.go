// Package texts races frozen maps of strings against Go's own, at every size.
package texts

import (
	"slices"

	"bench/measure"
	"bench/source"
)

func Races() []measure.Race {
	names := source.Names()
	return slices.Concat(
		againstMap("10 real names", 1, source.Real10(), sumReal10),
		againstMap("40 real names", 1.5, source.Real40(), sumReal40),
		againstMap("300 real names", 1.5, source.Real300(), sumReal300),
		againstMap("2,000 real names", 1.5, source.Real2k(), sumReal2k),
		againstMap("12,000 real names", 1.5, source.Real12k(), sumReal12k),
		againstMap("100,000 real names", 1.5, source.Real100k(), sumReal100k),
		source.Both("2,000 short names", 1.5, 1, names, source.Name, sumNames, source.SumTexts(names)),
		source.Both("the same with speed", 2.5, 1, names, source.Name, sumFastNames, source.SumTexts(names)),
		source.Both("the same, against the default", 1.25, 1, names, source.Name, sumFastNames, sumNames),
	)
}

func againstMap(what string, onHits float64, m map[string]uint32, table source.Summer[string]) []measure.Race {
	return source.Both(what, onHits, 1, m, source.RealMiss(len(m)), table, source.SumTexts(m))
}
