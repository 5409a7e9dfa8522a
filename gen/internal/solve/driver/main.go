//go:build go1.21

package driver

import (
	"errors"
	"os"
	"os/signal"
	"runtime"
	"sync/atomic"
	"syscall"
	"time"
)

var (
	generator = os.Getppid()
	running   atomic.Bool
	// quitting carries a failure from user code to Run.
	quitting = make(chan *Failure)
)

// Main does the job beside the executable, and exits. On SIGTERM, or if the
// generator dies, it saves its answers first.
func Main(tables ...Code) {
	stop := make(chan os.Signal, 1)
	signal.Notify(stop, syscall.SIGTERM)
	signal.Notify(make(chan os.Signal, 1), os.Interrupt) // the generator gets it too, and decides
	go func() {
		awaitGenerator()
		stop <- syscall.SIGTERM
	}()
	running.Store(true)
	provisional.start(tables)
	exit(Run(ownDir(), tables, stop))
}

// awaitGenerator returns once the parent process is gone.
func awaitGenerator() {
	if runtime.GOOS == "windows" { // where an orphan keeps its parent's ID
		if parent, err := os.FindProcess(generator); err == nil {
			if _, err := parent.Wait(); err == nil {
				return
			}
		}
	}
	for os.Getppid() == generator {
		time.Sleep(flushInterval)
	}
}

func ownDir() Dir {
	executable, err := os.Executable()
	if err != nil {
		executable = os.Args[0]
	}
	return DirBeside(executable)
}

// quit ends the process from inside user code, which cannot recover from it.
func quit(failure *Failure) {
	if !running.Load() {
		exit(failure)
	}
	quitting <- failure
	select {}
}

func exit(failure *Failure) {
	if failure == nil {
		os.Exit(0)
	}
	_ = ownDir().writeFailure(*failure) // the exit status still tells
	os.Exit(1)
}

// flushInterval bounds the answers that a crash takes with it.
const flushInterval = 100 * time.Millisecond

// A run is what the workers of one job share.
type run struct {
	dir        Dir
	job        *Job
	table      *Code
	tables     []Code        // all that the program has
	isSetUp    chan struct{} // closed once it is
	domain     *Domain
	scoreboard *scoreboard
	schedule   *schedule

	bytesLeft, valuesLeft atomic.Int64
}

// usesSource reports whether the job is to read a source, and not to call a solver.
func (r *run) usesSource() bool { return r.job.List || r.table.Frozen }

// Run does a job until it is finished, fails, or is stopped. Solvers cannot be
// interrupted, so some may still be running when it returns.
func Run(dir Dir, tables []Code, stop <-chan os.Signal) *Failure {
	workers, err := hire(dir, tables)
	if err != nil {
		return broken(err)
	}
	var failure *Failure
	if workers[0].table.Frozen {
		failure = freezeAll(workers[0], stop)
	} else {
		failure = solveAll(workers, stop)
	}
	if failure == stopped {
		return nil
	}
	return failure
}

// solveAll does the job of a solver, or of a listing.
func solveAll(workers []*worker, stop <-chan os.Signal) *Failure {
	if failure := await(workers, stop, (*worker).work); failure != nil {
		return failure
	}
	first := workers[0]
	if first.verify != nil {
		if failure := verifyAll(workers, stop); failure != nil {
			return failure
		}
	}
	first.enter(Finished)
	return nil
}

// stopped stands for a signal. The scoreboard then tells that the job is not finished.
var stopped = &Failure{Cause: Broken, Message: "the process was told to stop"}

// await has each worker do some work, and saves their answers as they go.
func await(workers []*worker, stop <-chan os.Signal, work func(*worker) *Failure) *Failure {
	outcomes := make(chan *Failure, len(workers))
	for _, w := range workers {
		w.enter(Idle)
		go w.report(work, outcomes)
	}
	ticker := time.NewTicker(flushInterval)
	defer ticker.Stop()
	var failure *Failure
	for working := len(workers); working > 0 && failure == nil; {
		select {
		case failure = <-outcomes:
			working--
		case failure = <-quitting:
		case <-ticker.C:
			failure = flush(workers)
		case <-stop:
			failure = stopped
		}
	}
	unsaved := flush(workers)
	if failure != nil {
		return failure
	}
	return unsaved
}

// hire reads the job, and returns its workers.
func hire(dir Dir, tables []Code) ([]*worker, error) {
	spool, err := OpenSpool(dir.Spool())
	if err != nil {
		return nil, err
	}
	r, err := newRun(dir, tables, spool)
	if err != nil {
		return nil, err
	}
	workers := make([]*worker, r.job.Workers)
	for i := range workers {
		w := &worker{run: r, number: i, spool: NewWriter(spool)}
		w.encoder.data = make([]byte, 0, 4*stateBytes) // several cache lines, so as to share none with another worker
		if !r.usesSource() {
			w.calls = r.table.calls(r.job.Verify)
			w.encode = encoderFor(w.answer.Type())
		}
		workers[i] = w
	}
	return workers, nil
}

// newRun schedules the entries that the spool lacks.
func newRun(dir Dir, tables []Code, spool *os.File) (*run, error) {
	job, err := dir.readJob()
	if err != nil {
		return nil, err
	}
	known, err := NewReader(spool)
	if err != nil {
		return nil, err
	}
	r := &run{dir: dir, job: job, table: &tables[job.Table], tables: tables, isSetUp: make(chan struct{})}
	r.schedule = newSchedule(known.missing(int(job.Entries)), int(job.Workers), job.Parallel)
	r.bytesLeft.Store(job.MaxBytes)
	r.valuesLeft.Store(job.MaxValues)
	if !r.usesSource() {
		if r.domain, err = dir.readDomain(r.table.ID); err != nil {
			return nil, err
		}
	}
	r.scoreboard, err = openScoreboard(dir, int(job.Workers))
	return r, err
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
