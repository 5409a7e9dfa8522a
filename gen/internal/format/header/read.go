package header

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"strconv"
	"strings"
)

// A Reader goes through the lines of a header.
type Reader struct {
	line string // the current one
	rest []byte
}

// ErrNewer marks a file that is sound, but from a later release.
var ErrNewer = errors.New("upgrade answertable to read it")

// NewReader reads a generated file's header as far as its format line.
func NewReader(content []byte) (*Reader, error) {
	r := &Reader{rest: content[headerStart(content):]}
	r.next() // to the line that marks the file as generated
	r.next()
	if r.line == "//" {
		r.next()
	}
	value, _ := r.Take("format")
	format, _ := strconv.Atoi(value)
	if format > Latest {
		return nil, fmt.Errorf("it is in format %d, and this release reads up to format %d; %w",
			format, Latest, ErrNewer)
	}
	if format < 1 {
		return nil, Malformed("format")
	}
	return r, nil
}

func (r *Reader) next() {
	line, rest, _ := bytes.Cut(r.rest, []byte("\n"))
	r.line = strings.TrimSpace(string(line))
	r.rest = rest
}

// Has reports whether the current line has a key.
func (r *Reader) Has(key string) bool { return strings.HasPrefix(r.line, "// "+key+": ") }

// Take consumes the current line, and those that continue it, if it has that key.
func (r *Reader) Take(key string) (value string, ok bool) {
	if !r.Has(key) {
		return "", false
	}
	var whole strings.Builder
	whole.WriteString(strings.TrimPrefix(r.line, "// "+key+": "))
	r.next()
	for r.Has("more") {
		whole.WriteString(strings.TrimPrefix(r.line, "// more:"))
		r.next()
	}
	return whole.String(), true
}

// TakeAll consumes lines for as long as they have that key, and yields their values.
func (r *Reader) TakeAll(key string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for {
			value, ok := r.Take(key)
			if !ok || !yield(value) {
				return
			}
		}
	}
}

// End refuses a header that has lines left.
func (r *Reader) End() error {
	if r.line != "" {
		return fmt.Errorf("unexpected header line %.60q", r.line)
	}
	return nil
}

// Malformed is the error for a line that is not as it should be.
func Malformed(key string) error {
	return fmt.Errorf("the header's %s line is missing or malformed", key)
}
