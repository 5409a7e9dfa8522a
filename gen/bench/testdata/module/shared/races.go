// Package shared races tables with copy = false against the maps that they replace.
package shared

import (
	"bench/measure"
	"bench/source"
)

type Entity struct {
	Name  string
	Runes []rune
}

var entities, runeLists = makeMaps()

func makeMaps() (map[string]*Entity, map[string][]rune) {
	pointers := map[string]*Entity{}
	lists := map[string][]rune{}
	for name, random := range source.Names() {
		lists[name] = []rune{rune(random % 0xD000), 0x338}[:1+random%2]
		pointers[name] = &Entity{name, lists[name]}
	}
	return pointers, lists
}

func Races() []measure.Race {
	hits := source.Queries(entities, nil)
	mixed := source.Queries(entities, source.Name)
	return []measure.Race{
		race("2,000 names to pointers, against a map: all hits", hits, sumEntities, sumEntityMap),
		race("  half misses", mixed, sumEntities, sumEntityMap),
		race("2,000 names to slices, against a map: all hits", hits, sumLists, sumListMap),
		race("  half misses", mixed, sumLists, sumListMap),
	}
}

func race(what string, queries []string, table, baseline func([]string) uint64) measure.Race {
	return measure.Race{
		What:     what + ", 0 allocs",
		Steps:    len(queries),
		Target:   measure.Faster(1),
		Table:    measure.WithoutAllocating(func() uint64 { return table(queries) }),
		Baseline: func() uint64 { return baseline(queries) },
	}
}

// Each loop keeps its answers here, so that a copy could not stay on the stack.
var (
	keptEntity *Entity
	keptList   []rune
)

func sumEntities(queries []string) (sum uint64) {
	for _, query := range queries {
		if answer, ok := entity(query); ok {
			keptEntity = answer
			sum += uint64(answer.Runes[0])
		}
	}
	return sum
}

func sumEntityMap(queries []string) (sum uint64) {
	for _, query := range queries {
		if answer, ok := entities[query]; ok {
			keptEntity = answer
			sum += uint64(answer.Runes[0])
		}
	}
	return sum
}

func sumLists(queries []string) (sum uint64) {
	for _, query := range queries {
		if answer, ok := runesOf(query); ok {
			keptList = answer
			sum += uint64(answer[0])
		}
	}
	return sum
}

func sumListMap(queries []string) (sum uint64) {
	for _, query := range queries {
		if answer, ok := runeLists[query]; ok {
			keptList = answer
			sum += uint64(answer[0])
		}
	}
	return sum
}
