// Package parallel spreads work over the cores.
package parallel

import (
	"runtime"
	"sync/atomic"
)

// For calls work with each number below count, from several goroutines. A panic in one comes back in the
// caller's, where the command can report it.
func For(count int, work func(i int)) {
	var next atomic.Int64
	workers := min(count, runtime.GOMAXPROCS(0))
	panics := make(chan any, workers)
	for range workers {
		go func() {
			defer func() { panics <- recover() }()
			for i := next.Add(1); i <= int64(count); i = next.Add(1) {
				work(int(i - 1))
			}
		}()
	}
	var reason any
	for range workers {
		if r := <-panics; r != nil {
			reason = r
		}
	}
	if reason != nil {
		panic(reason)
	}
}
