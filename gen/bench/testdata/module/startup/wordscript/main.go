// Wordscript writes the list that startup/words parses.
package main

import (
	"log"
	"maps"
	"os"
	"slices"
	"strings"

	"bench/source"
)

func main() {
	words := append([]string{"the"}, slices.Sorted(maps.Keys(source.Identifiers()))...)
	words = words[:100_000]
	if err := os.WriteFile("startup/words/words.txt", []byte(strings.Join(words, "\n")), 0o666); err != nil {
		log.Fatal(err)
	}
}
