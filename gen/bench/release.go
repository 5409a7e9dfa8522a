//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"

	"example.com/answertable/gen/bench/measure"
)

// lastRelease is the revision that is the baseline for some figures.
const lastRelease = "36094bb"

const releaseMain = `package main

import (
	"bench/measure"
	current "bench/%[1]s"
	released "bench/released/%[1]s"
)

func main() { measure.Run(measure.Against(current.Races(), released.Races())) }
`

// release has the last release generate the same tables, as the baseline for each lookup
// and each build.
func (b *bench) release() {
	released := b.released()
	for _, pkg := range []string{"lookup", "keys", "texts"} {
		if b.err == nil {
			b.err = os.CopyFS(filepath.Join(b.module, "released", pkg), os.DirFS(filepath.Join(moduleFiles, pkg)))
		}
		b.run(b.module, 0, b.command, "--config", pkg+"/answertable.toml")
		b.run(b.module, 0, released, "--config", "released/"+pkg+"/answertable.toml")
		b.race(fmt.Sprintf(releaseMain, pkg))
	}
	for _, t := range []struct{ what, settings string }{
		{"1,048,576 uint16", "solver = './random.Value'\ninputs.n = '0..1<<20-1'"},
		{"the same, embedded", "solver = './random.Value'\ninputs.n = '0..1<<20-1'\nlayout = 'embedded'"},
		{"a million keys", "from = './source.Million'"},
		{"100,000 identifiers", "from = './source.Identifiers'"},
	} {
		made := measure.Alternate(3, b.generator("now", t.settings), b.generatorWith(released, "then", t.settings))
		measure.PrintTime("generating "+t.what, made[0], made[1], measure.Target{})
		built := measure.Alternate(5, b.builder("now"), b.builder("then"))
		measure.PrintTime("  go build", built[0], built[1], measure.Target{})
	}
}

// released returns the path of the last release's command, which it builds once.
func (b *bench) released() string {
	dir := filepath.Join(b.module, "..", "release")
	command := filepath.Join(dir, "answertable")
	if _, err := os.Stat(command); err == nil {
		return command
	}
	b.run(".", 0, "git", "archive", "--prefix", "release/", "-o", dir+".tar", lastRelease)
	b.run(filepath.Dir(dir), 0, "tar", "-xf", dir+".tar")
	b.run(dir, 0, "go", "build", "./gen/cmd/answertable")
	return command
}
