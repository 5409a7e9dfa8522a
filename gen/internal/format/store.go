package format

import (
	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/header"
)

// A blobStore is where a table's blobs live.
type blobStore interface {
	// describe adds the header's lines for it.
	describe(h *header.Writer)
	// check is that of answerCode.
	check(w codeWriter) code
	// ByteAt and BytesAt are those of [lookup.Data].
	ByteAt(w codeWriter, suffix string, offset gocode.Operand) code
	BytesAt(w codeWriter, suffix string, bounds ...code) code
	// files returns the table's files, once all its code is written.
	files(w codeWriter, options Options) ([]File, error)
}

// sliceOf is a slice expression. A nil bound is left out.
func sliceOf(whole code, bounds []code) code {
	return jen.Add(whole).IndexFunc(func(g *jen.Group) {
		for _, bound := range bounds {
			if bound == nil {
				g.Empty()
			} else {
				g.Add(bound)
			}
		}
	})
}
