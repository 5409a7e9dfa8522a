//go:build go1.21

package driver

import (
	"errors"
	"io"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"
)

// Main does the job in the directory that DirEnv names, and exits.
//
// The generator holds the other end of standard input. When that closes, because
// the generator wants to stop or has died, Main saves its answers and exits.
func Main(tables ...Table) {
	stop := make(chan os.Signal, 1)
	signal.Notify(stop, syscall.SIGTERM)
	signal.Notify(make(chan os.Signal, 1), os.Interrupt) // the generator gets it too, and decides
	lifeline := os.Stdin
	os.Stdin, _ = os.Open(os.DevNull)
	go func() {
		_, _ = io.Copy(io.Discard, lifeline)
		stop <- syscall.SIGTERM
	}()

	dir := Dir(os.Getenv(DirEnv))
	if failure := Run(dir, tables, stop); failure != nil {
		_ = dir.writeFailure(*failure) // the exit status still tells
		os.Exit(1)
	}
	os.Exit(0)
}

// flushInterval bounds the answers that a crash takes with it.
const flushInterval = 100 * time.Millisecond

// A run is what the workers of one job share.
type run struct {
	job      *Job
	board    *board
	schedule *schedule

	bytesLeft, valuesLeft atomic.Int64
}

// Run does a job until it is finished, fails, or is stopped. Solvers cannot be
// interrupted, so some may still be running when it returns.
func Run(dir Dir, tables []Table, stop <-chan os.Signal) *Failure {
	workers, err := hire(dir, tables)
	if err != nil {
		return broken(err)
	}
	outcomes := make(chan *Failure, len(workers))
	for _, w := range workers {
		w.enter(Idle)
		go w.report(outcomes)
	}
	ticker := time.NewTicker(flushInterval)
	defer ticker.Stop()
	var failure *Failure
	for working := len(workers); working > 0 && failure == nil; {
		select {
		case failure = <-outcomes:
			working--
		case <-ticker.C:
			failure = flush(workers)
		case <-stop:
			working = 0
		}
	}
	if unsaved := flush(workers); failure == nil {
		return unsaved
	}
	return failure
}

func hire(dir Dir, tables []Table) ([]*worker, error) {
	job, err := dir.readJob()
	if err != nil {
		return nil, err
	}
	spool, err := OpenSpool(dir.Spool())
	if err != nil {
		return nil, err
	}
	known, err := NewReader(spool)
	if err != nil {
		return nil, err
	}
	workers := make([]*worker, job.Workers)
	r := &run{job: job, schedule: newSchedule(known.missing(job.entries()), len(workers), job.Parallel)}
	r.bytesLeft.Store(job.MaxBytes)
	r.valuesLeft.Store(job.MaxValues)
	if r.board, err = openBoard(dir, len(workers)); err != nil {
		return nil, err
	}
	for i := range workers {
		c := tables[job.Table]()
		workers[i] = &worker{run: r, calls: c, number: i, encode: encoderFor(c.answer.Type()), spool: NewWriter(spool)}
		workers[i].encoder.data = make([]byte, 0, 4*slotBytes) // not beside another worker's
	}
	return workers, nil
}

func flush(workers []*worker) *Failure {
	var errs []error
	for _, w := range workers {
		w.spoolMutex.Lock()
		errs = append(errs, w.spool.Flush())
		w.spoolMutex.Unlock()
	}
	return broken(errors.Join(errs...))
}

func broken(err error) *Failure {
	if err == nil {
		return nil
	}
	return &Failure{Cause: Broken, Message: err.Error()}
}
