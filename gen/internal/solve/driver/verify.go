//go:build go1.21

package driver

import (
	"os"
	"sync/atomic"
)

// verifyAll gives the verifier each answer that it has not passed before. It runs once the spool is full,
// and reads the answers back from there, so nothing that a verifier does can alter one.
func verifyAll(workers []*worker, stop <-chan os.Signal) *Failure {
	saved, err := NewReader(workers[0].spool.file)
	if err != nil {
		return broken(err)
	}
	var frames []frame
	for _, f := range saved.frames {
		if f.offset > workers[0].job.VerifiedBytes {
			frames = append(frames, f)
		}
	}

	var taken atomic.Int64
	return await(workers, stop, func(w *worker) *Failure {
		decode := decoderFor(w.answer.Type())
		var buffer []byte
		for {
			next := int(taken.Add(1) - 1)
			if next >= len(frames) {
				w.enter(Idle)
				return nil
			}
			f := frames[next]
			if w.job.Parallel { // for the reason that the schedule starts from the end
				f = frames[len(frames)-1-next]
			}
			var err error
			buffer, err = saved.read(f, buffer)
			if err != nil {
				return broken(err)
			}
			if failure := w.verifyFrame(f, buffer, decode); failure != nil {
				return failure
			}
		}
	})
}

func (w *worker) verifyFrame(f frame, answers []byte, decode decodeFunc) *Failure {
	for w.entry = int(f.first); w.entry < int(f.first+f.count); w.entry++ {
		w.domain.Inputs(w.entry, &w.inputs)
		hasAnswer := true
		if w.table.HasHoles {
			hasAnswer = answers[0] != 0
			answers = answers[1:]
		}
		answers = decode(answers, w.answer)
		w.enter(Verifying)
		if hasAnswer {
			if err := w.verify(&w.inputs); err != nil {
				return w.failure(Returned, err.Error())
			}
		}
		w.verified++
		w.scoreboard.setVerified(w.number, w.verified)
	}
	return nil
}
