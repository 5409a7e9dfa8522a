package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"example.com/answertable/gen/internal/format"
	"example.com/answertable/gen/internal/generate"
	"example.com/answertable/gen/internal/outdir"
	"example.com/answertable/gen/internal/review/diff"
)

// firstStale returns the first of a table's files that is not as it should be, or nil.
func firstStale(dir outdir.Dir, t *generate.Generated) (*format.File, error) {
	for _, file := range t.Files {
		if holds, err := dir.Holds(file); err != nil || !holds {
			return &file, err
		}
	}
	return nil, nil
}

// diagnose tells how a file differs from what it should be.
func diagnose(dir outdir.Dir, t *generate.Generated, stale format.File) (verdict string, diffs []*diff.Comparison) {
	content, err := format.ReadFile(os.DirFS(dir.Path), stale.Name)
	if errors.Is(err, fs.ErrNotExist) {
		return "missing; table " + t.Name + " has no file", nil
	}
	found, err := format.Read(os.DirFS(dir.Path), t.Files[0].Name)
	if err != nil {
		return "edited or damaged; " + err.Error(), nil
	}
	if d := diff.Compare(t.Name, found, t.Table); !d.IsEmpty() {
		return "stale or edited; generate would make these changes:", []*diff.Comparison{d}
	}
	if stale.Name != t.Files[0].Name {
		return "stale after a change of settings; the answers are right", nil
	}
	line, has, wants := firstDifference(content, stale.Content)
	return fmt.Sprintf("edited, or stale after a change of settings; the answers are right, but line %d differs:\n"+
		"  has:  %.200s\n  want: %.200s", line, has, wants), nil
}

// firstDifference finds the first line that differs, whatever its ending.
func firstDifference(a, b []byte) (number int, lineA, lineB []byte) {
	for number = 1; ; number++ {
		lineA, a, _ = bytes.Cut(a, []byte("\n"))
		lineB, b, _ = bytes.Cut(b, []byte("\n"))
		lineA = bytes.TrimSuffix(lineA, []byte("\r"))
		if !bytes.Equal(lineA, lineB) || len(a)+len(b) == 0 {
			return number, lineA, lineB
		}
	}
}
