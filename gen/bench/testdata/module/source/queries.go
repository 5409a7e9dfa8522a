package source

import (
	"cmp"
	"go/build"
	"go/scanner"
	"go/token"
	"log"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Steps is the number of queries, which are too many for the branch predictor.
const Steps = 1 << 18

// Queries returns random keys of m. With miss, half of them come from that instead. A query
// is a copy of its key, as it would be in a program.
func Queries[K cmp.Ordered, V any](m map[K]V, miss func(*rand.Rand) K) []K {
	random := rand.New(rand.NewPCG(3, 4))
	keys := slices.Sorted(maps.Keys(m))
	queries := make([]K, Steps)
	for i := range queries {
		queries[i] = keys[random.IntN(len(keys))]
		if miss != nil && random.IntN(2) == 0 {
			queries[i] = miss(random)
		}
		if text, ok := any(&queries[i]).(*string); ok {
			*text = strings.Clone(*text)
		}
	}
	return queries
}

// Words returns the identifiers and keywords of the toolchain's net/http/server.go, in order.
func Words() (words []string) {
	content, err := os.ReadFile(filepath.Join(build.Default.GOROOT, "src/net/http/server.go"))
	if err != nil {
		log.Fatal(err)
	}
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", 1, len(content)), content, nil, 0)
	for {
		_, kind, word := s.Scan()
		if kind == token.EOF {
			return words
		}
		if kind == token.IDENT || kind.IsKeyword() {
			words = append(words, word)
		}
	}
}

// Shuffled returns random ones of some words.
func Shuffled(words []string) []string {
	random := rand.New(rand.NewPCG(5, 6))
	queries := make([]string, Steps)
	for i := range queries {
		queries[i] = words[random.IntN(len(words))]
	}
	return queries
}
