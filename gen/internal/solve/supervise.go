package solve

import (
	"context"
	"errors"
	"fmt"
	"io"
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

var errCannotStart = errors.New("cannot run")

// supervise runs the driver, and explains whatever goes wrong.
func (p *process) supervise(parent context.Context, printed io.Writer) (ending, error) {
	ctx, stop := context.WithCancel(parent)
	defer stop()
	cmd := exec.CommandContext(ctx, p.executable)
	cmd.Dir = p.leader.task.Config.Dir()
	cmd.Env = append(cmd.Environ(), p.environ...)
	cmd.Stdout = printed
	cmd.Stderr = printed
	// Windows has no such signal, and kills the driver after the delay.
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = stopGrace
	dieWithParent(cmd)
	if err := cmd.Start(); err != nil {
		return ending{}, fmt.Errorf("%w the solver of %s: %w; "+
			"if programs may not run from the temporary directory, set GOTMPDIR",
			errCannotStart, p.leader.task.Name, err)
	}
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // the scoreboard and the process state tell more
		close(exited)
	}()
	late := p.watch(exited)
	stop()
	<-exited
	if parent.Err() != nil {
		return ending{}, parent.Err()
	}

	status := cmd.ProcessState
	end := ending{computed: status.UserTime() + status.SystemTime()}
	for _, follower := range p.followers {
		end.failures = append(end.failures, follower.outcomeOfFollower(late, status))
	}
	return end, p.leader.outcomeOfLeader(late, status)
}

// outcomeOfLeader tells how the job went, once its process has ended.
func (j *job) outcomeOfLeader(late lateness, status *os.ProcessState) error {
	scoreboard := j.dir.Scoreboard()
	failure, hasFailed := j.dir.Failure()
	switch {
	case late.job != nil && (late.job == j || !isComplete(scoreboard)):
		return late.err
	case hasFailed:
		return j.explain(failure)
	case status.ExitCode() == driver.EarlyLookupExit && !j.program.importsDriver:
		return errEarlyLookup
	// A solver may call os.Exit(0), so the exit status alone proves nothing. After a frozen table's job,
	// it may be a follower's.
	case !isComplete(scoreboard) || !status.Success() && !j.task.Origin.IsFrozen():
		return j.explainExit(scoreboard, status)
	}
	return nil
}

// outcomeOfFollower is outcomeOfLeader for a job that the process may not have come to.
func (j *job) outcomeOfFollower(late lateness, status *os.ProcessState) error {
	scoreboard := j.dir.Scoreboard()
	failure, hasFailed := j.dir.Failure()
	switch {
	case late.job == j:
		return late.err
	case hasFailed:
		return j.explain(failure)
	case isComplete(scoreboard):
		return nil
	case !scoreboard[0].IsBusy():
		return errNotReached
	}
	return j.explainExit(scoreboard, status)
}

// errNotReached is for a follower whose process ended in another table's job.
var errNotReached = errors.New("the process ended before it came to this table")

// A lateness tells which job ran past the time-out. The zero value is for none.
type lateness struct {
	job *job
	err error
}

// watch reports progress until the driver exits or an entry takes too long.
func (p *process) watch(exited <-chan struct{}) lateness {
	j := p.leader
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
		current := p.current()
		scoreboard := current.dir.Scoreboard()
		if current != watched {
			watched = current
			clear(seen)
		}
		if !j.task.readsSource() && j.domain.Len() > 0 {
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

// current returns the follower that the process is at, or else the leader.
func (p *process) current() *job {
	for _, f := range p.followers {
		_, hasFailed := f.dir.Failure()
		if scoreboard := f.dir.Scoreboard(); !hasFailed && scoreboard[0].IsBusy() && !isComplete(scoreboard) {
			return f
		}
	}
	return p.leader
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
		j.Progress("verifying "+j.task.Name, verified, j.domain.Len())
	} else {
		j.Progress(j.task.Name, j.done(scoreboard), j.domain.Len())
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
