package solve

import (
	"context"
	"errors"
	"fmt"
	"os"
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
	if parent.Err() != nil {
		return parent.Err()
	}
	for _, f := range j.followers {
		f.failure = f.outcome(late, cmd.ProcessState)
	}
	if late.job != nil && !isComplete(j.dir.Scoreboard()) {
		return late.err
	}
	return j.outcome(late, cmd.ProcessState)
}

// errNotReached is for a follower whose process ended in another table's job.
var errNotReached = errors.New("the process ended before it came to this table")

// outcome tells how the job went, once its process has ended.
func (j *job) outcome(late lateness, status *os.ProcessState) error {
	if late.job == j {
		return late.err
	}
	if failure, ok := j.dir.Failure(); ok {
		return j.explain(failure)
	}
	if status.ExitCode() == driver.EarlyLookupExit && !j.program.importsDriver && !j.isFollower {
		return errEarlyLookup
	}
	// A solver may call os.Exit(0), so the exit status alone proves nothing. After a frozen table's job,
	// it may be a follower's.
	scoreboard := j.dir.Scoreboard()
	switch isComplete := isComplete(scoreboard); {
	case j.isFollower && !isComplete && !scoreboard[0].IsBusy():
		return errNotReached
	case !isComplete || !status.Success() && !j.table.Origin.IsFrozen():
		return j.explainExit(scoreboard, status)
	case j.dir.Shape() != j.table.shape():
		return fmt.Errorf("table %s: the types of %s %w", j.table.Name, j.table.Code(), errEdited)
	}
	return nil
}

// A lateness tells which job ran past the time-out. The zero value is for none.
type lateness struct {
	job *job
	err error
}

// watch reports progress until the driver exits or an entry takes too long.
func (j *job) watch(exited <-chan struct{}) lateness {
	interval := pollInterval
	if j.Timeout > 0 {
		interval = min(interval, max(j.Timeout/pollsPerTimeout, time.Millisecond))
	}
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	watched := j
	seen := map[int]sighting{} // by worker
	for {
		select {
		case <-exited:
			return lateness{}
		case <-ticker.C:
		}
		current := j.current()
		scoreboard := current.dir.Scoreboard()
		if current != watched {
			watched = current
			clear(seen)
		}
		if !j.table.readsSource() && j.domain.Len() > 0 {
			j.reportProgress(scoreboard)
		}
		for worker, state := range scoreboard {
			if last, ok := seen[worker]; !ok || last.isBefore(state) {
				seen[worker] = sighting{state, time.Now()}
			} else if j.Timeout > 0 && last.isLate(j.Timeout) {
				return lateness{job: current, err: current.explainTimeout(state)}
			}
		}
	}
}

// current returns the follower that the process is at, or else the job itself.
func (j *job) current() *job {
	for _, f := range j.followers {
		_, hasFailed := f.dir.Failure()
		if scoreboard := f.dir.Scoreboard(); !hasFailed && scoreboard[0].IsBusy() && !isComplete(scoreboard) {
			return f
		}
	}
	return j
}

// A sighting is when a worker was first seen at its current piece of work.
type sighting struct {
	driver.WorkerState
	since time.Time
}

// isBefore reports whether the worker has moved on.
func (s sighting) isBefore(now driver.WorkerState) bool {
	return s.WorkerState != now
}

func (s sighting) isLate(timeout time.Duration) bool {
	if s.Phase == driver.Starting {
		return time.Since(s.since)-startGrace > timeout
	}
	return s.IsBusy() && time.Since(s.since) > timeout
}

func isComplete(scoreboard []driver.WorkerState) bool { return scoreboard[0].Phase == driver.Finished }

// reportProgress tells of the entries that are solved, and then of those that are verified.
func (j *job) reportProgress(scoreboard []driver.WorkerState) {
	verified := 0
	for _, state := range scoreboard {
		verified += state.Verified
	}
	if verified > 0 {
		j.Progress("verifying "+j.table.Name, verified, j.domain.Len())
	} else {
		j.Progress(j.table.Name, j.done(scoreboard), j.domain.Len())
	}
}

// done counts the entries in the spool.
func (j *job) done(scoreboard []driver.WorkerState) int {
	done := j.cached
	for _, state := range scoreboard {
		done += state.Done
	}
	return done
}
