//go:build answertable

package main

import (
	_ "embed"
	"strings"

	"bench/startup/peak"
)

//go:embed words.txt
var list string

var ranks = parse(list)

func parse(list string) map[string]int32 {
	words := strings.Fields(list)
	ranks := make(map[string]int32, len(words))
	for i, word := range words {
		ranks[word] = int32(i + 1)
	}
	return ranks
}

func main() { peak.Print(ranks["the"] == 1) }
