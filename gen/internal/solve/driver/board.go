//go:build go1.21

package driver

import (
	"encoding/binary"
	"os"
)

// The board is a file with a slot for each worker, which tells what it is doing.
// It outlives the driver, so the generator can name the entry at fault after an
// os.Exit or a stack overflow.
const slotBytes = 64 // a cache line each; the first word is the state, the second the count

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
}

// IsBusy reports whether the worker is in a solver, a verifier or a source, or has just
// listed all of one.
func (s Slot) IsBusy() bool { return s.Phase != Starting && s.Phase != Idle }

// Board reads every worker's slot.
func (d Dir) Board() []Slot {
	data, _ := os.ReadFile(d.board()) // an unreadable board shows no work done
	slots := make([]Slot, len(data)/slotBytes)
	for i := range slots {
		state := binary.NativeEndian.Uint32(data[i*slotBytes:])
		done := binary.NativeEndian.Uint32(data[i*slotBytes+4:])
		slots[i] = Slot{Phase(state & (1<<phaseBits - 1)), int(state >> phaseBits), int(done)}
	}
	return slots
}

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
	b.set(worker*slotBytes/4, uint32(entry)<<phaseBits|uint32(phase))
}

func (b *board) setDone(worker, done int) { b.set(worker*slotBytes/4+1, uint32(done)) }

func (b *board) set(word int, value uint32) {
	if b.shared != nil {
		b.shared[word] = value
		return
	}
	_, _ = b.file.WriteAt(binary.NativeEndian.AppendUint32(nil, value), int64(4*word))
}
