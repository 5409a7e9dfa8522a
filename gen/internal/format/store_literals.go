package format

import (
	"example.com/answertable/gen/internal/format/blob"
	"example.com/answertable/gen/internal/format/header"
)

// literals is the store that puts each blob in the Go file, as a string or an array.
type literals []blob.Blob

func (literals) check(codeWriter) code { return nil }

func (literals) byteAt(w codeWriter, suffix string, offset code) code {
	return w.Fill(`$blob[$offset]`, holes{"blob": w.Helper(suffix), "offset": offset})
}

func (literals) bytesAt(w codeWriter, suffix string, bounds ...code) code {
	return sliceOf(w.Helper(suffix), bounds)
}

func (blobs literals) describe(h *header.Writer) {
	for _, b := range blobs {
		if b.PointedAt {
			h.NeedsFormat(2)
		}
		if b.Array != nil {
			h.NeedsFormat(3)
		}
	}
}

func (blobs literals) files(w codeWriter) ([]File, error) {
	goFile, err := w.goFile()
	if err != nil {
		return nil, err
	}
	goFile.Content = blob.AppendDeclarations(goFile.Content, blobs, w.Name)
	return []File{goFile}, nil
}
