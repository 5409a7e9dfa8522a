//go:build go1.21

package driver

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"time"
)

// Batches grow while they take less than this, so that cheap entries do not
// queue for the schedule and costly ones are shared out one at a time.
const (
	batchTime = 500 * time.Microsecond
	maxBatch  = 4096
)

type worker struct {
	*run
	calls
	number int
	encode encodeFunc

	encoder  encoder
	inputs   Inputs
	entry    int
	phase    Phase
	done     int
	verified int

	spoolMutex sync.Mutex // against flushes from other goroutines
	spool      *Writer
}

// work solves batch after batch, and returns nil once no entries are left.
func (w *worker) work() *Failure {
	if failure := w.setUp(); failure != nil {
		return failure
	}
	if w.job.List {
		return w.list(w.table, int(w.job.Entries))
	}
	for size := 1; ; {
		batch := w.schedule.take(size)
		if batch.start == batch.end {
			return nil
		}
		started := time.Now()
		if failure := w.solveBatch(batch); failure != nil {
			return failure
		}
		if time.Since(started) < batchTime {
			size = min(2*size, maxBatch)
		} else {
			size = max(size/4, 1)
		}
	}
}

func (w *worker) solveBatch(batch span) *Failure {
	bytesLeft, valuesLeft := w.bytesLeft.Load(), w.valuesLeft.Load()
	w.encoder.bytesLeft, w.encoder.valuesLeft = bytesLeft, valuesLeft
	for w.entry = batch.start; w.entry < batch.end; w.entry++ {
		if failure := w.solveEntry(); failure != nil {
			return failure
		}
	}
	w.enter(Idle)
	w.bytesLeft.Add(w.encoder.bytesLeft - bytesLeft)
	w.valuesLeft.Add(w.encoder.valuesLeft - valuesLeft)
	return nil
}

func (w *worker) solveEntry() *Failure {
	w.domain.Inputs(w.entry, &w.inputs)
	w.enter(Solving)
	err := w.solve(w.entry, &w.inputs)
	switch {
	case err == nil && isNilPointer(w.answer):
		return w.failure(NilAnswer, "")
	case err == nil:
	case errors.Is(err, errHole):
		w.answer.SetZero()
	default:
		return w.failure(Returned, err.Error())
	}
	w.encoder.data = w.encoder.data[:0]
	if w.table.HasHoles {
		w.encoder.word(bit(err == nil), 1)
	}
	w.encode(&w.encoder, w.answer)
	if failure := w.checkLimits(); failure != nil {
		return failure
	}
	return w.save(1, w.encoder.data)
}

// checkLimits tells if what is encoded so far is too much.
func (w *worker) checkLimits() *Failure {
	switch {
	case w.encoder.bytesLeft < 0:
		return w.failure(TooManyBytes, "")
	case w.encoder.valuesLeft < 0:
		return w.failure(TooManyValues, "")
	}
	return nil
}

// save adds count entries to the spool, from the current one on.
func (w *worker) save(count int, encoded []byte) *Failure {
	w.spoolMutex.Lock()
	err := w.spool.Add(w.entry, count, encoded)
	w.spoolMutex.Unlock()
	if err != nil {
		return w.failure(Broken, err.Error())
	}
	w.done += count
	w.scoreboard.setDone(w.number, w.done)
	return nil
}

func (w *worker) enter(phase Phase) {
	w.phase = phase
	w.scoreboard.setState(w.number, phase, w.entry)
}

func (w *worker) failure(cause Cause, message string) *Failure {
	return &Failure{Cause: cause, Entry: w.entry, Phase: w.phase, Message: message}
}

// report runs work and sends its outcome, however the goroutine ends.
func (w *worker) report(work func(*worker) *Failure, outcomes chan<- *Failure) {
	returned := false
	defer func() {
		if returned {
			return
		}
		reason := recover()
		if reason == nil {
			reason = "runtime.Goexit was called"
		}
		outcomes <- w.failure(Panicked, fmt.Sprint(reason)+userFrames())
	}()
	outcome := work(w)
	returned = true
	outcomes <- outcome
}

// GeneratedPrefix starts the names of the files that are added to a build.
const GeneratedPrefix = "answertable_"

// userFrames lists the innermost calls of a panicking solver.
func userFrames() string {
	const most = 8
	counters := make([]uintptr, 32)
	frames := runtime.CallersFrames(counters[:runtime.Callers(3, counters)])
	var lines []string
	for more := true; more && len(lines) < most; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if !strings.HasPrefix(frame.Function, "runtime.") && !strings.Contains(frame.File, "/"+GeneratedPrefix) {
			lines = append(lines, fmt.Sprintf("\n\tat %s:%d", frame.File, frame.Line))
		}
	}
	return strings.Join(lines, "")
}
