package generate

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/format"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/inspect/planning"
	"example.com/answertable/gen/internal/inspect/reach"
	"example.com/answertable/gen/internal/inspect/stamp"
	"example.com/answertable/gen/internal/outdir"
	"example.com/answertable/gen/internal/solve"
	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

var errNoStamp = errors.New("stale; it has no stamp")

// readStamped returns a table from its own files, with its Go file, if their stamp shows that some code gave its
// answers after looking up some others. Otherwise the error is a verdict on the Go file.
func readStamped(
	cfg *config.Config, name string, code stamp.Code, lookedUp []stamp.Digest,
) (*table.Table, []byte, error) {
	dir := os.DirFS(cfg.Output)
	content, err := format.ReadFile(dir, naming.File(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, fmt.Errorf("missing; table %s has no file", name)
	}
	var t *table.Table
	if err == nil {
		t, err = format.Decode(content, dir)
	}
	switch {
	case err != nil:
		return nil, nil, fmt.Errorf("edited or damaged; %w", err)
	case header.Stamp(content) == "":
		return nil, nil, errNoStamp
	case header.Stamp(content) != code.With(t, lookedUp):
		return nil, nil, fmt.Errorf("stale or edited; its stamp does not fit its answers and the code of table %s",
			name)
	}
	return t, content, nil
}

// A Stale is a table that a quick run finds to need solving.
type Stale struct {
	Table   string
	Verdict error
}

func (s *Stale) Error() string { return s.Verdict.Error() }

// fromFiles returns a table as its own files have it, where the run trusts their stamp. It is nil if the
// table has to be solved, for which a quick run gives a [*Stale].
func (s *scheduler) fromFiles(ctx context.Context, t *planning.Plan) (*Generated, error) {
	if !t.Settings.Cache || !s.options.Quick && !s.options.ReadCache {
		return nil, nil
	}
	lookedUp, err := s.lookedUpBy(ctx, t)
	if err != nil {
		return nil, err
	}
	found, content, verdict := readStamped(t.Config, t.Name, t.Stamp.Code, lookedUp)
	switch {
	case found != nil:
	case s.options.Quick && !errors.Is(verdict, errNoStamp):
		return nil, &Stale{Table: t.Name, Verdict: verdict}
	default:
		return nil, nil
	}

	solution := solve.Solution{Table: found.As(t.Schema), Cached: found.Domain.Len()}
	written := format.Kept(solution.Table, s.formatOptions(t), content, os.DirFS(t.Config.Output))
	if written == nil {
		written, err = s.write(t, solution.Table)
	}
	if err != nil {
		return nil, err
	}
	g := newGenerated(t, solution, written)
	g.stamp = header.Stamp(content)
	return g, nil
}

// stamped returns a finished table with any stamp in its Go file.
func (s *scheduler) stamped(ctx context.Context, t *planning.Plan) (*Generated, error) {
	g := *s.generated[idOf(t)]
	if t.Stamp == nil {
		return &g, nil
	}
	if g.stamp == "" {
		lookedUp, err := s.lookedUpBy(ctx, t)
		if err != nil {
			return nil, err
		}
		g.stamp = t.Stamp.With(g.Table, lookedUp)
	}
	written := *g.Written
	written.Files = slices.Clone(g.Files)
	written.Files[0] = format.Stamped(g.Files[0], g.stamp, g.Table, s.formatOptions(t))
	g.Written = &written
	return &g, nil
}

// lookedUpBy finishes the tables whose answers a table's stamp covers, and returns their digests.
func (s *scheduler) lookedUpBy(ctx context.Context, t *planning.Plan) ([]stamp.Digest, error) {
	solved := map[string]*table.Table{}
	for _, other := range s.Tables {
		isIt := func(subject *reach.Subject) bool { return subject.Settings == other.Settings }
		if !slices.ContainsFunc(t.Stamp.LooksUp, isIt) {
			continue
		}
		if err := s.require(ctx, other); err != nil {
			return nil, err
		}
		solved[goFilePath(other.Config, other.Name)] = s.generated[idOf(other)].Table
	}
	return s.digests(t.Stamp, solved), nil
}

// digests returns those of the tables that a stamp covers. One that is not among the solved ones, by the path of its
// Go file, counts as the run is going to leave its files.
func (p *batch) digests(covering *planning.Stamp, solved map[string]*table.Table) (digests []stamp.Digest) {
	paths := map[string]bool{}
	for _, subject := range covering.LooksUp {
		paths[goFilePath(subject.Config, subject.Settings.Name)] = true
	}
	for _, dir := range covering.OtherDirs {
		dir, _ = config.RealDir(dir)                 // it is absolute
		survey, _ := outdir.Look(os.DirFS(dir), ".") // the go command reports an unreadable package
		for _, file := range survey.Generated {
			paths[filepath.Join(dir, file.Path)] = true
		}
		for path := range p.fresh {
			paths[path] = paths[path] || filepath.Dir(path) == dir
		}
	}

	for path, isCovered := range paths {
		if !isCovered || !strings.HasSuffix(path, naming.FileSuffix) {
			continue
		}
		t := solved[path]
		if t == nil {
			t = p.read(path)
		}
		if t != nil {
			digests = append(digests, stamp.DigestOf(t))
		}
	}
	return digests
}

// read returns the table of a Go file as the run is going to leave it, or nil if it holds none.
func (p *batch) read(path string) *table.Table {
	var t *table.Table
	content, isFresh := p.fresh[path]
	switch data := p.fresh[strings.TrimSuffix(path, naming.FileSuffix)+naming.DataSuffix]; {
	case data != nil: // which holds all of the table
		t, _ = format.Decode(data, nil)
	case isFresh:
		t, _ = format.Decode(content, nil)
	default:
		t, _ = format.Read(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	}
	return t
}
