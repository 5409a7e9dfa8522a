package generate

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/format"
	"example.com/answertable/gen/internal/format/header"
	"example.com/answertable/gen/internal/inspect/planning"
	"example.com/answertable/gen/internal/inspect/stamp"
	"example.com/answertable/gen/internal/solve"
	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

var errNoStamp = errors.New("stale; it has no stamp")

// A stamped is a table from its own files, and their stamp.
type stamped struct {
	*table.Table
	stamp string
}

// readStamped returns one whose stamp shows that some code gave its answers. Otherwise the error is a
// verdict on the Go file.
func readStamped(cfg *config.Config, name string, code stamp.Code) (*stamped, error) {
	dir := os.DirFS(cfg.Output)
	content, err := format.ReadFile(dir, naming.File(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("missing; table %s has no file", name)
	}
	var t *table.Table
	if err == nil {
		t, err = format.Decode(content, dir)
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("edited or damaged; %w", err)
	case header.Stamp(content) == "":
		return nil, errNoStamp
	case header.Stamp(content) != code.With(t):
		return nil, fmt.Errorf("stale or edited; its stamp does not fit its answers and the code of table %s", name)
	}
	return &stamped{Table: t, stamp: header.Stamp(content)}, nil
}

// A Stale is a table that a quick run finds to need solving.
type Stale struct {
	Table   string
	Verdict error
}

func (s *Stale) Error() string { return s.Verdict.Error() }

// fromFiles returns a table as its own files have it, where the run trusts their stamp. It is nil if the
// table has to be solved, for which a quick run gives a [*Stale].
func (r *run) fromFiles(p *batch, t *planning.Plan) (*Generated, error) {
	isTrusting := r.Quick || r.ReadCache && t.Settings.Cache
	if t.Stamp == nil || !isTrusting {
		return nil, nil
	}
	found, verdict := readStamped(t.Config, t.Name, *t.Stamp)
	switch {
	case found != nil:
	case r.Quick && !errors.Is(verdict, errNoStamp):
		return nil, &Stale{Table: t.Name, Verdict: verdict}
	default:
		return nil, nil
	}
	solution := solve.Solution{Table: found.As(t.Schema), Cached: found.Domain.Len()}
	options := p.formatOptions(t)
	options.Stamp = found.stamp
	if kept := format.Kept(solution.Table, options, os.DirFS(t.Config.Output)); kept != nil {
		return newGenerated(t, solution, kept), nil
	}
	return p.emit(t, solution)
}
