//go:build go1.21

package driver

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"sort"
	"sync"
)

// A spool is a file of encoded answers, in frames that come in any order. A frame
// holds consecutive entries: three 4-byte numbers (first entry, count, bytes that
// follow), then each answer after its length as a uvarint.
const frameHeader = 12

// A Writer appends to a spool in whole frames, so several can share a file.
type Writer struct {
	file        *os.File
	buffer      []byte
	frame, next int // where the open frame starts in buffer, and its next entry
}

// OpenSpool opens a spool for reading and appending, creating it if need be.
func OpenSpool(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600)
}

// NewWriter returns a writer to a file from OpenSpool.
func NewWriter(file *os.File) *Writer { return &Writer{file: file} }

// Add buffers the answer of an entry.
func (w *Writer) Add(entry int, answer []byte) error {
	if len(w.buffer) == 0 || entry != w.next {
		w.frame = len(w.buffer)
		w.buffer = append(binary.LittleEndian.AppendUint32(w.buffer, uint32(entry)), make([]byte, frameHeader-4)...)
	}
	w.next = entry + 1
	w.buffer = binary.AppendUvarint(w.buffer, uint64(len(answer)))
	frame := w.buffer[w.frame:]
	binary.LittleEndian.PutUint32(frame[4:], binary.LittleEndian.Uint32(frame[4:])+1)
	binary.LittleEndian.PutUint32(frame[8:], uint32(len(frame)-frameHeader+len(answer)))
	if len(w.buffer)+len(answer) >= 64<<10 {
		return w.write(answer) // without a copy, since it may be vast
	}
	w.buffer = append(w.buffer, answer...)
	return nil
}

// Flush writes what is buffered.
func (w *Writer) Flush() error { return w.write(nil) }

// writing keeps one writer's frames together.
var writing sync.Mutex

func (w *Writer) write(rest []byte) error {
	if len(w.buffer) == 0 {
		return nil
	}
	writing.Lock()
	defer writing.Unlock()
	_, err := w.file.Write(w.buffer)
	if err == nil && len(rest) > 0 {
		_, err = w.file.Write(rest)
	}
	w.buffer = w.buffer[:0]
	return err
}

// A Reader reads a spool in the order of its entries.
type Reader struct {
	source io.ReaderAt
	frames []frame
}

type frame struct {
	offset             int64
	first, count, size int32
}

// NewReader indexes a spool. It ignores a last frame that was cut short.
func NewReader(source io.ReaderAt) (*Reader, error) {
	r := &Reader{source: source}
	stream := bufio.NewReaderSize(io.NewSectionReader(source, 0, 1<<62), 64<<10)
	var header [frameHeader]byte
	field := func(i int) int32 { return int32(binary.LittleEndian.Uint32(header[4*i:])) }
	for offset := int64(frameHeader); ; offset += frameHeader + int64(field(2)) {
		_, err := io.ReadFull(stream, header[:])
		if err == nil {
			_, err = stream.Discard(int(field(2)))
		}
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		r.frames = append(r.frames, frame{offset, field(0), field(1), field(2)})
	}
	sort.Slice(r.frames, func(i, j int) bool { return r.frames[i].first < r.frames[j].first })
	return r, nil
}

// Count is the number of answers.
func (r *Reader) Count() int {
	count := 0
	for _, f := range r.frames {
		count += int(f.count)
	}
	return count
}

// Each visits the answers. The bytes are valid only during the call.
func (r *Reader) Each(visit func(entry int, answer []byte) error) error {
	var buffer []byte
	for _, f := range r.frames {
		if cap(buffer) < int(f.size) {
			buffer = make([]byte, f.size)
		}
		rest := buffer[:f.size]
		if _, err := r.source.ReadAt(rest, f.offset); err != nil {
			return err
		}
		for entry := f.first; entry < f.first+f.count; entry++ {
			length, n := binary.Uvarint(rest)
			if err := visit(int(entry), rest[n:][:length]); err != nil {
				return err
			}
			rest = rest[n+int(length):]
		}
	}
	return nil
}

// missing returns the spans of 0..entries that have no answer.
func (r *Reader) missing(entries int) []span {
	var gaps []span
	next := 0
	for _, f := range r.frames {
		if int(f.first) > next {
			gaps = append(gaps, span{next, int(f.first)})
		}
		next = int(f.first + f.count)
	}
	if next < entries {
		gaps = append(gaps, span{next, entries})
	}
	return gaps
}
