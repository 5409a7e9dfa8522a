package cli

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"example.com/answertable/gen/internal/scratch"
)

// Output is the flag that show and diff share.
type Output struct {
	Output string `short:"o" help:"Write to this file, which is replaced only once all is written." placeholder:"FILE"`
}

// redirect runs a command with its output in the file, if there is one. A failure leaves the file alone.
func (o Output) redirect(env *environment, run func(*environment) error) error {
	if o.Output == "" {
		return run(env)
	}
	if info, err := os.Stat(o.Output); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a plain file; name one after -o, or leave that out", o.Output)
	}
	stage, err := scratch.New(filepath.Dir(o.Output))
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", o.Output, err)
	}
	defer stage.Remove()
	var outcome error
	staged, err := stage.Put("output", func(file *os.File) error {
		toFile := *env
		toFile.stdout = bufio.NewWriterSize(file, env.stdout.Size())
		toFile.isTerminal = false
		outcome = run(&toFile)
		return toFile.stdout.Flush()
	})
	if outcome != nil && !errors.Is(outcome, errDifferent) {
		return outcome
	}
	if err == nil {
		err = os.Rename(staged, o.Output)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", o.Output, err)
	}
	return outcome
}
