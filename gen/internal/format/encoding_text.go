package format

// text is the encoding of the bytes of strings. It is flat, and its blob is marked
// so that a store keeps it in a Go string.
type text struct{ *flat }

func (e text) blobs(at level) []blob {
	return []blob{{role: at.role(), meaning: at.what, data: e.Data, isText: true}}
}
