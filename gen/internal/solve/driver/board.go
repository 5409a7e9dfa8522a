//go:build go1.21

package driver

import (
	"encoding/binary"
	"os"
)

// The board is a file with a slot for each worker, which tells what it is doing.
// It outlives the driver, so the generator can name the entry at fault after an
// os.Exit or a stack overflow.
const slotBytes = 64 // a cache line each

// The words of a slot.
const (
	stateWord = iota
	doneWord
	callsWord
)

// A Phase is what a worker is doing.
type Phase int

// The phases.
const (
	Starting Phase = iota // packages are still being initialised
	Idle
	Solving
	Verifying
	Listing // a source's keys
	Listed  // all of them
)

const phaseBits = 3

// A Slot is one worker's state.
type Slot struct {
	Phase Phase
	Entry int // while Solving or Verifying
	Done  int
	Calls int // of solvers on demand, in a circle's first pass
}

// IsBusy reports whether the worker is in a solver, a verifier or a source, or has just
// listed all of one.
func (s Slot) IsBusy() bool { return s.Phase != Starting && s.Phase != Idle }

// Board reads every worker's slot.
func (d Dir) Board() []Slot {
	data, _ := os.ReadFile(d.board()) // an unreadable board shows no work done
	slots := make([]Slot, len(data)/slotBytes)
	for worker := range slots {
		read := func(word int) uint32 { return binary.NativeEndian.Uint32(data[offsetOf(worker, word):]) }
		slots[worker] = Slot{
			Phase: Phase(read(stateWord) & (1<<phaseBits - 1)),
			Entry: int(read(stateWord) >> phaseBits),
			Done:  int(read(doneWord)),
			Calls: int(read(callsWord)),
		}
	}
	return slots
}

// offsetOf is where one word of a worker's slot starts.
func offsetOf(worker, word int) int { return worker*slotBytes + word*4 }

// A board is written through shared memory where it can be, since a system call
// for each entry would cost more than most solvers.
type board struct {
	file   *os.File
	shared []uint32
}

func openBoard(d Dir, workers int) (*board, error) {
	file, err := os.OpenFile(d.board(), os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	return &board{file, share(file, workers*slotBytes)}, nil
}

func (b *board) setState(worker int, phase Phase, entry int) {
	b.set(offsetOf(worker, stateWord), uint32(entry)<<phaseBits|uint32(phase))
}

func (b *board) setDone(worker, done int) { b.set(offsetOf(worker, doneWord), uint32(done)) }

// setCalls is for a first pass, which has one worker.
func (b *board) setCalls(calls int) { b.set(offsetOf(0, callsWord), uint32(calls)) }

func (b *board) set(offset int, value uint32) {
	if b.shared != nil {
		b.shared[offset/4] = value
		return
	}
	_, _ = b.file.WriteAt(binary.NativeEndian.AppendUint32(nil, value), int64(offset))
}
