//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"

	"example.com/answertable/gen/bench/measure"
)

// lastRelease is the revision that is the baseline for some figures.
const lastRelease = "ff2c21d"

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
		b.copyForRelease(pkg)
		measure.Alternate(1, b.generateIn(pkg)...)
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

// copyForRelease gives a package a twin under released, for the tables of the release.
func (b *bench) copyForRelease(pkg string) {
	if b.err == nil {
		b.err = os.CopyFS(filepath.Join(b.module, "released", pkg), os.DirFS(filepath.Join(moduleFiles, pkg)))
	}
}

// generateIn returns two contenders, which generate some tables of a package and of its twin.
func (b *bench) generateIn(pkg string, tables ...string) []measure.Contender {
	generate := func(command, dir string) measure.Contender {
		args := []string{command, "generate", "--config", dir + "/answertable.toml"}
		return b.contender(b.module, append(args, tables...)...)
	}
	return []measure.Contender{generate(b.command, pkg), generate(b.released(), "released/"+pkg)}
}

// sizeIn compares the data of an embedded table with its twin's, and with a target.
func (b *bench) sizeIn(pkg, name, what string, target float64) {
	file := pkg + "/" + name + "_gen"
	size := b.embeddedSize(file)
	measure.Print(what, "B", size, b.embeddedSize("released/"+file), measure.AtMost(1))
	if target > 0 {
		measure.Print("  against its target", "B", size, target, measure.AtMost(1))
	}
}

// readsOf times show and diff on the only table that a package and its twin have so far. changed is the
// settings of the table that diff compares it with.
func (b *bench) readsOf(pkg, name, changed string, target measure.Target) {
	other := pkg + "changed"
	for _, dir := range []string{other, "released/" + other} {
		b.write(dir+"/answertable.toml", fmt.Sprintf("[tables.%s]\n%s\n", name, changed))
	}
	measure.Alternate(1, b.generateIn(other)...)
	file := pkg + "/" + name + "_gen.go"
	c := measure.Alternate(3,
		b.contender(b.module, b.command, "show", "--summary", file),
		b.contender(b.module, b.released(), "show", "--summary", "released/"+file),
		b.diff(pkg, other),
		b.diffWith(b.released(), "released/"+pkg, "released/"+other))
	measure.PrintTime("  show --summary", c[0], c[1], target)
	measure.PrintTime("  diff", c[2], c[3], target)
}

// check runs a package's test of its tables.
func (b *bench) check(pkg string) {
	const program = "package main\n\nimport \"bench/%[1]s\"\n\nfunc main() { %[1]s.Check() }\n"
	b.write("check/main.go", fmt.Sprintf(program, pkg))
	b.run(b.module, 0, "go", "run", "./check")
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
