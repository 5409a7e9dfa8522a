package solve

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"syscall"
	"time"

	"example.com/answertable/gen/internal/solve/driver"
)

const (
	pollInterval = 50 * time.Millisecond
	// stopGrace is how long the driver gets to save its answers.
	stopGrace = time.Second
	// startGrace keeps a short time-out from firing while a process loads.
	startGrace = 2 * time.Second
	// pollsPerTimeout keeps a short time-out from firing much too late.
	pollsPerTimeout = 8
)

// supervise runs the driver, and explains whatever goes wrong.
func (j *job) supervise(parent context.Context) error {
	ctx, stop := context.WithCancel(parent)
	defer stop()
	cmd := exec.CommandContext(ctx, j.executable)
	cmd.Dir = j.table.Config.Dir()
	if !j.isQuiet {
		cmd.Stdout = j.Printed
		cmd.Stderr = j.Printed
	}
	// Windows has no such signal, and kills the driver after the delay.
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = stopGrace
	dieWithParent(cmd)
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("cannot run the solver of %s: %w; "+
			"if programs may not run from the temporary directory, set GOTMPDIR", j.table.Name, err)
	}
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // the scoreboard and the process state tell more
		close(exited)
	}()
	late := j.watch(exited)
	stop()
	<-exited
	j.computed = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	if err := errors.Join(parent.Err(), late); err != nil {
		return err
	}
	if failure, ok := j.dir.Failure(); ok {
		return j.explain(failure)
	}
	// A solver may call os.Exit(0), so the exit status alone proves nothing.
	if scoreboard := j.dir.Scoreboard(); !cmd.ProcessState.Success() || !j.isComplete(scoreboard) {
		return j.explainExit(scoreboard, cmd.ProcessState)
	}
	return nil
}

// watch reports progress until the driver exits or an entry takes too long.
func (j *job) watch(exited <-chan struct{}) error {
	interval := pollInterval
	if j.Timeout > 0 {
		interval = min(interval, max(j.Timeout/pollsPerTimeout, time.Millisecond))
	}
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	seen := map[int]sighting{} // by worker
	for {
		select {
		case <-exited:
			return nil
		case <-ticker.C:
		}
		scoreboard := j.dir.Scoreboard()
		if !j.table.readsSource() && j.domain.Len() > 0 {
			j.Progress(j.table.Name, j.done(scoreboard), j.domain.Len())
		}
		for worker, state := range scoreboard {
			if last, ok := seen[worker]; !ok || last.isBefore(state) {
				seen[worker] = sighting{state, time.Now()}
			} else if j.Timeout > 0 && last.isLate(j.Timeout) {
				return j.explainTimeout(state)
			}
		}
	}
}

// A sighting is when a worker was first seen at its current piece of work.
type sighting struct {
	driver.WorkerState
	since time.Time
}

// isBefore reports whether the worker has moved on. Solving an entry and verifying it are
// one piece of work.
func (s sighting) isBefore(now driver.WorkerState) bool {
	hasStarted := (!s.IsBusy() || s.Phase == driver.SettingUp) && s.Phase != now.Phase
	return hasStarted || s.Entry != now.Entry || s.Done != now.Done || s.Calls != now.Calls
}

func (s sighting) isLate(timeout time.Duration) bool {
	if s.Phase == driver.Starting {
		return time.Since(s.since)-startGrace > timeout
	}
	return s.IsBusy() && time.Since(s.since) > timeout
}

func (j *job) isComplete(scoreboard []driver.WorkerState) bool {
	if j.table.readsSource() {
		return scoreboard[0].Phase == driver.Listed
	}
	return scoreboard[0].Phase != driver.Starting && j.done(scoreboard) == j.domain.Len()
}

// done counts the entries in the spool.
func (j *job) done(scoreboard []driver.WorkerState) int {
	done := j.cached
	for _, state := range scoreboard {
		done += state.Done
	}
	return done
}
