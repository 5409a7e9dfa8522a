//go:build unix

package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"time"

	"example.com/answertable/gen/bench/measure"
)

// A bench runs commands in a scratch module. After a failure it runs no more.
type bench struct {
	command string // the answertable binary
	module  string
	cache   string // of answers
	output  string // of the last command
	err     error
}

// moduleFiles is what the scratch module starts with.
const moduleFiles = "gen/bench/testdata/module"

func newBench(work string) *bench {
	b := &bench{command: filepath.Join(work, "answertable"), module: filepath.Join(work, "module")}
	b.cache = filepath.Join(work, "cache")
	b.err = errors.Join(
		os.Setenv("ANSWERTABLE_CACHE", b.cache),
		os.CopyFS(b.module, os.DirFS(moduleFiles)),
		os.CopyFS(filepath.Join(b.module, "measure"), os.DirFS("gen/bench/measure")))
	b.write("go.mod", "module bench\n\ngo 1.24\n")
	b.run(".", 0, "go", "build", "-o", b.command, "./gen/cmd/answertable")
	return b
}

func (b *bench) write(name, content string) {
	if path := filepath.Join(b.module, name); b.err == nil {
		b.err = errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666))
	}
}

// run measures a command. Memory is the peak of its largest process.
func (b *bench) run(dir string, wantExit int, command ...string) measure.Cost {
	if b.err != nil {
		return measure.Cost{}
	}
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = dir
	start := time.Now()
	output, err := cmd.CombinedOutput()
	seconds := time.Since(start).Seconds()
	b.output = string(output)
	if cmd.ProcessState.ExitCode() != wantExit {
		b.err = fmt.Errorf("%v should exit %d: %w\n%s", command, wantExit, err, output)
		return measure.Cost{}
	}
	usage, _ := cmd.ProcessState.SysUsage().(*syscall.Rusage)
	mebibytes := float64(usage.Maxrss) / (1 << 10)
	if runtime.GOOS == "darwin" { // counts bytes
		mebibytes /= 1 << 10
	}
	return measure.Cost{Seconds: seconds, Mebibytes: mebibytes}
}

// contender is a command that should succeed.
func (b *bench) contender(dir string, command ...string) func() measure.Cost {
	return func() measure.Cost { return b.run(dir, 0, command...) }
}

// generator returns a contender that generates one table into an empty package.
func (b *bench) generator(output, settings string) func() measure.Cost {
	return b.generatorWith(b.command, output, settings)
}

// generatorWith is generator for some build of the command.
func (b *bench) generatorWith(command, output, settings string) func() measure.Cost {
	b.write(output+".toml", fmt.Sprintf("output = %q\n[tables.Table]\n%s\n", output, settings))
	return func() measure.Cost {
		_ = os.RemoveAll(filepath.Join(b.module, output))
		return b.run(b.module, 0, command, "--config", output+".toml")
	}
}

// edit changes a package, so that Go's build cache cannot serve the programs that link it.
func (b *bench) edit(pkg string) {
	b.write(pkg+"/edit.go", fmt.Sprintf("package %s\n\nvar edit = %d\n", pkg, time.Now().UnixNano()%1e6))
}

// builder returns a contender that compiles a package, defeating the build cache.
func (b *bench) builder(pkg string) func() measure.Cost {
	return func() measure.Cost {
		fresh := fmt.Sprintf("package %s\n\nconst _ = %d\n", filepath.Base(pkg), time.Now().UnixNano())
		b.write(pkg+"/fresh.go", fresh)
		return b.run(b.module, 0, "go", "build", "./"+pkg)
	}
}

// read returns a file of the scratch module.
func (b *bench) read(name string) string {
	content, err := os.ReadFile(filepath.Join(b.module, name))
	b.err = cmp.Or(b.err, err)
	return string(content)
}

func (b *bench) fileSize(name string) float64 {
	info, err := os.Stat(filepath.Join(b.module, name))
	if err != nil {
		b.err = cmp.Or(b.err, err)
		return 0
	}
	return float64(info.Size())
}
