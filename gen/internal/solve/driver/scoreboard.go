//go:build go1.21

package driver

import (
	"encoding/binary"
	"os"
)

// The scoreboard is a file with the state of each worker, which tells what it is doing.
// It outlives the driver, so the generator can name the entry at fault after an
// os.Exit or a stack overflow.
const stateBytes = 64 // a cache line each

// The fields of a state.
const (
	phaseField = iota
	doneField
	callsField
	verifiedField
)

// A Phase is what a worker is doing.
type Phase int

// The phases.
const (
	Starting Phase = iota // packages are still being initialised
	Idle
	Solving
	Verifying
	Listing  // a source's keys, or all of a frozen one
	Finished // with the whole job
	SettingUp
)

const phaseBits = 3

// A WorkerState is one worker's state.
type WorkerState struct {
	Phase    Phase
	Entry    int // while Solving or Verifying
	Done     int
	Verified int
	Calls    int // of solvers on demand, in a circle's first pass
}

// IsBusy reports whether the worker is in the user's code, or has just finished its job.
func (s WorkerState) IsBusy() bool { return s.Phase != Starting && s.Phase != Idle }

// Scoreboard reads every worker's state.
func (d Dir) Scoreboard() []WorkerState {
	data, _ := os.ReadFile(d.scoreboard()) // an unreadable one shows no work done
	states := make([]WorkerState, len(data)/stateBytes)
	for worker := range states {
		read := func(field int) uint32 { return binary.NativeEndian.Uint32(data[offsetOf(worker, field):]) }
		states[worker] = WorkerState{
			Phase:    Phase(read(phaseField) & (1<<phaseBits - 1)),
			Entry:    int(read(phaseField) >> phaseBits),
			Done:     int(read(doneField)),
			Verified: int(read(verifiedField)),
			Calls:    int(read(callsField)),
		}
	}
	return states
}

// offsetOf is where one field of a worker's state starts.
func offsetOf(worker, field int) int { return worker*stateBytes + field*4 }

// A scoreboard is written through shared memory where it can be, since a system call
// for each entry would cost more than most solvers.
type scoreboard struct {
	file   *os.File
	shared []uint32
}

func openScoreboard(d Dir, workers int) (*scoreboard, error) {
	file, err := os.OpenFile(d.scoreboard(), os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	return &scoreboard{file, share(file, workers*stateBytes)}, nil
}

func (b *scoreboard) setState(worker int, phase Phase, entry int) {
	b.set(offsetOf(worker, phaseField), uint32(entry)<<phaseBits|uint32(phase))
}

func (b *scoreboard) setDone(worker, done int) { b.set(offsetOf(worker, doneField), uint32(done)) }

func (b *scoreboard) setVerified(worker, verified int) {
	b.set(offsetOf(worker, verifiedField), uint32(verified))
}

// setCalls is for a first pass, which has one worker.
func (b *scoreboard) setCalls(calls int) { b.set(offsetOf(0, callsField), uint32(calls)) }

func (b *scoreboard) set(offset int, value uint32) {
	if b.shared != nil {
		b.shared[offset/4] = value
		return
	}
	_, _ = b.file.WriteAt(binary.NativeEndian.AppendUint32(nil, value), int64(offset))
}
