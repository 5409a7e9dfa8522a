package solve

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"time"

	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/solve/signature"
)

const (
	pollInterval = 50 * time.Millisecond
	// stopGrace is how long the driver gets to save its answers.
	stopGrace = time.Second
	// startGrace keeps a short time-out from firing while a process loads.
	startGrace = 2 * time.Second
)

// A supervisor watches one run of the driver.
type supervisor struct {
	Options
	table *signature.Table
	dir   driver.Dir
	known int
}

func (s *supervisor) run(parent context.Context, executable string) error {
	ctx, stop := context.WithCancel(parent)
	defer stop()
	cmd := exec.CommandContext(ctx, executable)
	cmd.Dir = s.Dir
	cmd.Env = append(cmd.Environ(), driver.DirEnv+"="+string(s.dir))
	cmd.Stdout, cmd.Stderr = s.Printed, s.Printed
	lifeline, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	cmd.Cancel, cmd.WaitDelay = lifeline.Close, stopGrace
	dieWithParent(cmd)
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("cannot run the solver of %s: %w; if programs may not run from the temporary directory, set GOTMPDIR", s.table.Schema.Name, err)
	}
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // the board and the process state tell more
		close(exited)
	}()
	late := s.watch(exited)
	stop()
	<-exited
	if err := errors.Join(parent.Err(), late); err != nil {
		return err
	}
	if failure, ok := s.dir.Failure(); ok {
		return s.explain(failure)
	}
	// A solver may call os.Exit(0), so the exit status alone proves nothing.
	if board := s.dir.Board(); !cmd.ProcessState.Success() || s.done(board) < s.table.Schema.Inputs.Entries() {
		return s.explainExit(board, cmd.ProcessState.String())
	}
	return nil
}

// watch reports progress until the driver exits or an entry takes too long.
func (s *supervisor) watch(exited <-chan struct{}) error {
	interval := pollInterval
	if s.Timeout > 0 {
		interval = min(interval, max(s.Timeout/8, time.Millisecond))
	}
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	type sighting struct {
		done  int
		since time.Time
	}
	started, seen := time.Now(), map[int]sighting{}
	for {
		select {
		case <-exited:
			return nil
		case <-ticker.C:
		}
		board := s.dir.Board()
		s.Progress(s.table.Schema.Name, s.done(board), s.table.Schema.Inputs.Entries())
		for worker, slot := range board {
			last, ok := seen[worker]
			switch {
			case s.Timeout == 0 || slot.Phase == driver.Idle:
			case slot.Phase == driver.Starting:
				if time.Since(started)-startGrace > s.Timeout {
					return s.explainTimeout(slot)
				}
			case !ok || last.done != slot.Done:
				seen[worker] = sighting{slot.Done, time.Now()}
			case time.Since(last.since) > s.Timeout:
				return s.explainTimeout(slot)
			}
		}
	}
}

func (s *supervisor) done(board []driver.Slot) int {
	done := s.known
	for _, slot := range board {
		done += slot.Done
	}
	return done
}
