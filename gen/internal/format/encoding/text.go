package encoding

import "example.com/answertable/gen/internal/format/blob"

// text is the encoding of the bytes of strings. It is flat, and its blob is marked
// so that a store keeps it in a Go string.
type text struct{ *flat }

func (e text) Blobs(at Place) []blob.Blob {
	return []blob.Blob{{Suffix: at.Suffix(), Meaning: at.What, Data: e.Data, IsText: true}}
}

// NewText stores the bytes of strings.
func NewText(data []byte) Encoding { return text{plainBytes(data)} }
