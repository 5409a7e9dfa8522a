package source

import (
	"go/build"
	"io/fs"
	"log"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// These are names from Go's API files. The largest set goes on with words from Go's own code.
func Real10() map[string]uint32   { return realSet(10) }
func Real40() map[string]uint32   { return realSet(40) }
func Real300() map[string]uint32  { return realSet(300) }
func Real2k() map[string]uint32   { return realSet(2_000) }
func Real12k() map[string]uint32  { return realSet(12_000) }
func Real100k() map[string]uint32 { return realSet(100_000) }

func realSet(size int) map[string]uint32 {
	m := map[string]uint32{}
	for i, name := range realNames(size) {
		m[name] = uint32(i)
	}
	return m
}

// RealMiss returns a function that draws names like those of a set, but not in it.
func RealMiss(size int) func(*rand.Rand) string {
	const leastMisses = 1000
	others := realNames(size + max(size/2, leastMisses))[size:]
	return func(r *rand.Rand) string { return others[r.IntN(len(others))] }
}

// realNames returns the first of the API's names and then of the code's, each in a random order.
func realNames(count int) []string {
	if count <= len(apiNames()) {
		return apiNames()[:count]
	}
	return allNames()[:count]
}

var apiNames = sync.OnceValue(func() []string { return namesIn("api", ".txt", nil) })

var allNames = sync.OnceValue(func() []string { return append(apiNames(), namesIn("src", ".go", apiNames())...) })

// namesIn returns the distinct identifiers in some files of the toolchain, apart from known ones.
func namesIn(dir, suffix string, known []string) []string {
	names := map[string]bool{}
	isGap := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	root := filepath.Join(build.Default.GOROOT, dir)
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		isTest := strings.Contains(path, "testdata") || strings.HasSuffix(path, "_test.go")
		if err != nil || entry.IsDir() || isTest || !strings.HasSuffix(path, suffix) {
			return err
		}
		content, err := os.ReadFile(path)
		for word := range strings.FieldsFuncSeq(string(content), isGap) {
			if !names[word] && !unicode.IsDigit(rune(word[0])) && len(word) <= 64 {
				names[strings.Clone(word)] = true
			}
		}
		return err
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, name := range known {
		delete(names, name)
	}
	sorted := slices.Sorted(maps.Keys(names))
	rand.New(rand.NewPCG(7, 8)).Shuffle(len(sorted), func(i, j int) { sorted[i], sorted[j] = sorted[j], sorted[i] })
	return sorted
}
