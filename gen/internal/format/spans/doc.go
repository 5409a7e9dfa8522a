// Package spans is the domain of ranges of one integer input: how a file keeps them, and the code that leads from
// an input to the span that holds it.
//
// Take the spans 100..199, 200..299 and 500..599. The header names the input, and the spans are data:
//
//	// spans: ip uint32
//
// A lookup is a search that keeps a quarter of the spans in each round, unrolled and without a branch. So it takes
// the same steps for every input, and the CPU has nothing to mispredict.
// Two stores keep the spans:
//
//   - inRows has a row for each, with both its ends, so that people can read them.
//   - stepped has only the starts, here 0, 100, 200, 300, 500 and 600. Each begins a step, which reaches to the next.
//     A mark tells the steps that are gaps from those that have an answer.
//
// Many starts are stored in frames. The first start of each frame, its head, is stored whole, and the heads are
// searched first. The others are short distances from their head, so that the rest of the search stays in a cache line
// or two.
package spans

import (
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/lookup"
)

// Nearly every function here uses these.
type (
	code       = gocode.Code
	holes      = gocode.Holes
	codeWriter = lookup.Writer
)
