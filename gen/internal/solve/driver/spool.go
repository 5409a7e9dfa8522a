//go:build go1.21

package driver

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"os"
	"sort"
	"sync"
)

// A spool is a file of encoded answers, in frames that come in any order. A frame
// holds consecutive entries: three 4-byte numbers (first entry, count, bytes that
// follow), then the answers end to end. Their type tells where each one ends.
const (
	firstAt, countAt, sizeAt = 0, 4, 8
	frameHeader              = 12
)

const bufferBytes = 64 << 10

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

// Add buffers the answers of count entries, from one on.
func (w *Writer) Add(entry, count int, answers []byte) error {
	if len(w.buffer) == 0 || entry != w.next {
		w.frame = len(w.buffer)
		w.buffer = append(w.buffer, make([]byte, frameHeader)...)
		binary.LittleEndian.PutUint32(w.buffer[w.frame+firstAt:], uint32(entry))
	}
	w.next = entry + count
	frame := w.buffer[w.frame:]
	total := binary.LittleEndian.Uint32(frame[countAt:]) + uint32(count)
	size := len(frame) - frameHeader + len(answers)
	binary.LittleEndian.PutUint32(frame[countAt:], total)
	binary.LittleEndian.PutUint32(frame[sizeAt:], uint32(size))
	if len(w.buffer)+len(answers) >= bufferBytes {
		return w.write(answers) // without a copy, since they may be vast
	}
	w.buffer = append(w.buffer, answers...)
	return nil
}

// Flush writes what is buffered.
func (w *Writer) Flush() error { return w.write(nil) }

// writing keeps one writer's frames together.
var writing sync.Mutex

// write writes the buffer, and then the rest of its last frame.
func (w *Writer) write(rest []byte) error {
	if len(w.buffer) == 0 {
		return nil
	}
	writing.Lock()
	defer writing.Unlock()
	buffered := w.buffer
	w.buffer = w.buffer[:0]
	if _, err := w.file.Write(buffered); err != nil || len(rest) == 0 {
		return err
	}
	_, err := w.file.Write(rest)
	return err
}

// A Reader reads a spool in the order of its entries.
type Reader struct {
	file   io.ReaderAt
	frames []frame
}

type frame struct {
	offset             int64
	first, count, size int32
}

// NewReader indexes a spool. It ignores a last frame that was cut short.
func NewReader(file io.ReaderAt) (*Reader, error) {
	r := &Reader{file: file}
	stream := bufio.NewReaderSize(io.NewSectionReader(file, 0, math.MaxInt64), bufferBytes)
	for start := int64(0); ; {
		f, err := skipFrame(stream, start)
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		r.frames = append(r.frames, f)
		start = f.offset + int64(f.size)
	}
	sort.Slice(r.frames, func(i, j int) bool { return r.frames[i].first < r.frames[j].first })
	return r, nil
}

// skipFrame reads the header of the frame at start, and passes over its answers.
func skipFrame(stream *bufio.Reader, start int64) (frame, error) {
	header, err := stream.Peek(frameHeader)
	if err != nil {
		return frame{}, err
	}
	field := func(at int) int32 { return int32(binary.LittleEndian.Uint32(header[at:])) }
	f := frame{offset: start + frameHeader, first: field(firstAt), count: field(countAt), size: field(sizeAt)}
	_, err = stream.Discard(frameHeader + int(f.size))
	return f, err
}

// Count is the number of answers.
func (r *Reader) Count() int {
	count := 0
	for _, f := range r.frames {
		count += int(f.count)
	}
	return count
}

// Bytes is the size of all the answers.
func (r *Reader) Bytes() int64 {
	var bytes int64
	for _, f := range r.frames {
		bytes += int64(f.size)
	}
	return bytes
}

// Each visits the answers, count at a time. The bytes are valid only during the call.
func (r *Reader) Each(visit func(first, count int, answers []byte) error) error {
	var buffer []byte
	for _, f := range r.frames {
		var err error
		buffer, err = r.read(f, buffer)
		if err != nil {
			return err
		}
		if err := visit(int(f.first), int(f.count), buffer); err != nil {
			return err
		}
	}
	return nil
}

// read returns the answers of a frame, in the memory of reuse if that is large enough.
func (r *Reader) read(f frame, reuse []byte) ([]byte, error) {
	if cap(reuse) < int(f.size) {
		reuse = make([]byte, f.size)
	}
	_, err := r.file.ReadAt(reuse[:f.size], f.offset)
	return reuse[:f.size], err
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
