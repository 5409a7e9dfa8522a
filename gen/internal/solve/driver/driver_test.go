package driver

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
)

func TestEncoding(t *testing.T) {
	value := struct {
		a     int8
		_     int
		b     []uint16
		c     string
		d     [1]bool
		e     []byte
		empty struct{}
		f     float32
	}{a: -1, b: []uint16{0x0102}, c: "hi", d: [1]bool{true}, f: -2}
	want := []byte{0xFF, 0, 1, 0, 0, 0, 2, 1, 2, 0, 0, 0, 'h', 'i', 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0xC0}
	e := encoder{bytesLeft: int64(len(want)), valuesLeft: 7}
	encoderFor(reflect.TypeOf(value))(&e, reflect.ValueOf(&value).Elem())
	if !bytes.Equal(e.data, want) || e.bytesLeft != 0 || e.valuesLeft != 0 {
		t.Errorf("got %v, with %d bytes and %d values left; want %v", e.data, e.bytesLeft, e.valuesLeft, want)
	}

	decoded := reflect.New(reflect.TypeOf(value)).Elem()
	rest := decoderFor(decoded.Type())(want, decoded)
	if len(rest) != 0 || !reflect.DeepEqual(decoded.Interface(), value) {
		t.Errorf("it decodes as %#v, and leaves %v", decoded, rest)
	}
}

func TestTheVerifierComesAfterEveryAnswer(t *testing.T) {
	for _, workers := range []int64{1, 3} {
		var solved, verified atomic.Int64
		solve := func(in *Inputs) (*[]string, error) {
			solved.Add(1)
			return &[]string{fmt.Sprint(in.Words[:2]), ""}, nil
		}
		verify := func(in *Inputs, answer *[]string) error {
			verified.Add(1)
			if solved.Load() != 5000 || !slices.Equal(*answer, []string{fmt.Sprint(in.Words[:2]), ""}) {
				return fmt.Errorf("it got %q after %d answers", *answer, solved.Load())
			}
			return nil
		}
		tables := []Code{{Solver: func(int, int) *[]string { return nil }, Adapter: Adapt(solve, verify)}}
		if failure := Run(post(t, workers), tables, nil); failure != nil || verified.Load() != 5000 {
			t.Errorf("%d workers verified %d answers: %+v", workers, verified.Load(), failure)
		}
	}
}

func post(t *testing.T, workers int64) Dir {
	t.Helper()
	dir := Dir(t.TempDir())
	domain := AppendRange(AppendRange(nil, 10, 109), 0, 49)
	job := Job{Entries: 5000, Workers: workers, Parallel: workers > 1, Verify: true, MaxBytes: 1 << 20, MaxValues: 1 << 20}
	if err := errors.Join(dir.Post(job), os.WriteFile(dir.Domain(""), domain, 0o600)); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestResumeAfterFailure(t *testing.T) {
	dir := post(t, 1)
	product := func(in *Inputs) (uint8, error) { return uint8(in.Words[0] * in.Words[1]), nil }
	failing := func(in *Inputs) (uint8, error) {
		if in.Words == [8]uint64{30, 7} {
			return 0, errors.New("no")
		}
		return product(in)
	}
	if got, want := Run(dir, []Code{{Solver: func(int, int) uint8 { return 0 }, Adapter: Adapt(failing, nil)}}, nil), (Failure{Returned, 1007, Solving, "no"}); got == nil || *got != want {
		t.Fatalf("got %+v, want %+v", got, want)
	}

	resumed := post(t, 4)
	if err := os.Link(dir.Spool(), resumed.Spool()); err != nil {
		t.Skip(err)
	}
	if failure := Run(resumed, []Code{{Solver: func(int, int) uint8 { return 0 }, Adapter: Adapt(product, nil)}}, nil); failure != nil {
		t.Fatal(failure)
	}
	solved := 0
	for _, state := range resumed.Scoreboard() {
		solved += state.Done
	}
	data, _ := os.ReadFile(resumed.Spool())
	spool, err := NewReader(bytes.NewReader(append(data, 1, 2, 3))) // with a frame cut short
	if err != nil || spool.Count() != 5000 || solved != 5000-1007 {
		t.Fatalf("solved %d more, for %d in all: %v", solved, spool.Count(), err)
	}
	next := 0
	_ = spool.Each(func(first, count int, answers []byte) error {
		for i, answer := range answers {
			entry := first + i
			if want := uint8((10 + entry/50) * (entry % 50)); entry != next || answer != want || count != len(answers) {
				t.Fatalf("entry %d is %v; want entry %d, %d", entry, answer, next, want)
			}
			next++
		}
		return nil
	})
}

func TestScoreboardWithoutSharedMemory(t *testing.T) {
	dir := post(t, 2)
	b, err := openScoreboard(dir, 2)
	if err != nil {
		t.Fatal(err)
	}
	defer b.file.Close()
	b.shared = nil
	b.setState(1, Verifying, 1<<24-1)
	b.setDone(1, 9)
	b.setCalls(7)
	want := []WorkerState{{Calls: 7}, {Phase: Verifying, Entry: 1<<24 - 1, Done: 9}}
	if got := dir.Scoreboard(); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestParallelWorkStartsWithTheLastEntryAlone(t *testing.T) {
	s := newSchedule([]span{{0, 3}, {5, 20}}, 2, true)
	if first, second := s.take(100), s.take(100); first != (span{19, 20}) || second != (span{18, 19}) {
		t.Errorf("got %v, then %v", first, second)
	}
}

func TestEveryFileIsEmbedded(t *testing.T) {
	names, _ := filepath.Glob("*.go")
	for _, name := range names {
		if name == "doc.go" || strings.HasSuffix(name, "_test.go") {
			continue
		}
		if content, err := fs.ReadFile(Files, name); err != nil || !bytes.HasPrefix(content, []byte("//go:build go1.21")) {
			t.Errorf("%s must be embedded and pin go1.21: %v", name, err)
		}
	}
}
