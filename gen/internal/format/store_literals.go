package format

import (
	"bytes"
	"slices"

	"example.com/answertable/gen/internal/format/blob"
	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/table/naming"
)

// literals is the store that puts each blob in the Go file, as a string or an array.
type literals []blob.Blob

func (literals) check(codeWriter) code { return nil }

func (literals) ByteAt(w codeWriter, suffix string, offset gocode.Operand) code {
	return w.Fill(`$blob[$offset]`, holes{"blob": w.Helper(suffix), "offset": offset.Index()})
}

func (literals) BytesAt(w codeWriter, suffix string, bounds ...code) code {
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
		if len(b.Data) == 0 { // which may be left out
			h.NeedsFormat(4)
		}
	}
}

func (blobs literals) files(w codeWriter, options Options) ([]File, error) {
	file, err := goFile(w, options)
	if err != nil {
		return nil, err
	}
	// No code reads the columns inside an array of length 0.
	isUnused := func(b blob.Blob) bool {
		return len(b.Data) == 0 && !bytes.Contains(file.Content, []byte(naming.Helper(w.Name, b.Suffix)+"["))
	}
	used := slices.DeleteFunc(slices.Clone(blobs), isUnused)
	file.Content = blob.AppendDeclarations(file.Content, used, w.Name)
	return []File{file}, nil
}
