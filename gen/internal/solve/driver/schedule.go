//go:build go1.21

package driver

import "sync"

// A span is the entries from start up to, but not including, end.
type span struct{ start, end int }

// A schedule hands out the entries that are still to be solved.
//
// Parallel work is handed out from the end. Cost mostly grows with the inputs,
// and where it doubles, the last entry is half of all the work and must start
// first.
type schedule struct {
	mutex    sync.Mutex
	spans    []span
	left     int
	workers  int
	backward bool
}

func newSchedule(spans []span, workers int, backward bool) *schedule {
	s := &schedule{spans: spans, workers: workers, backward: backward}
	for _, gap := range spans {
		s.left += gap.end - gap.start
	}
	return s
}

// A batch is at most this share of each worker's part of what is left, in case its
// entries turn out to be slow.
const batchesPerWorker = 16

// take returns up to most entries, or none when all are taken.
func (s *schedule) take(most int) span {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.left == 0 {
		return span{}
	}
	most = max(1, min(most, s.left/(batchesPerWorker*s.workers)))
	var batch span
	if s.backward {
		batch = s.takeLast(most)
	} else {
		batch = s.takeFirst(most)
	}
	s.left -= batch.end - batch.start
	return batch
}

func (s *schedule) takeFirst(most int) span {
	first := &s.spans[0]
	batch := span{first.start, min(first.end, first.start+most)}
	first.start = batch.end
	if first.start == first.end {
		s.spans = s.spans[1:]
	}
	return batch
}

func (s *schedule) takeLast(most int) span {
	last := &s.spans[len(s.spans)-1]
	batch := span{max(last.start, last.end-most), last.end}
	last.end = batch.start
	if last.start == last.end {
		s.spans = s.spans[:len(s.spans)-1]
	}
	return batch
}
