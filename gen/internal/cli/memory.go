package cli

import (
	"os"
	"runtime/debug"
)

// limitMemory has the garbage collector work harder near 600 MiB, since the largest tables fit
// in 1 GiB only if their garbage does not double the heap.
func limitMemory() {
	if os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	const (
		usual = 600 << 20
		least = 64 << 20
		// ulimit -v also counts what Go's runtime reserves, and the gaps in its heap.
		reserved = 850 << 20
	)
	limit := min(addressSpace(), usual+reserved) - reserved
	debug.SetMemoryLimit(max(limit, least))
}
