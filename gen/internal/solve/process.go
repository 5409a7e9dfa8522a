package solve

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"time"

	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/table"
)

// A process is one run of the driver. It does the job of a leader, and then those of any followers, which are
// frozen tables of the same search.
type process struct {
	executable string
	environ    []string // beside the generator's own
	leader     *job
	followers  []*job
}

// newProcess gives a process a directory of its own. A driver finds its job beside its executable, so that
// has a link to the program's.
func (a *attempt) newProcess(t task, domain table.Domain, followers ...task) (*process, error) {
	dir, err := os.MkdirTemp(a.dir, "process")
	if err != nil {
		return nil, err
	}
	p := &process{executable: filepath.Join(dir, filepath.Base(a.program.executable))}
	p.leader = &job{attempt: a, task: t, domain: domain, dir: driver.DirBeside(p.executable)}
	for n, other := range followers {
		follower := &job{attempt: a, task: other, domain: other.KnownDomain(), dir: p.leader.dir.Follower(n)}
		p.followers = append(p.followers, follower)
	}
	for _, j := range p.jobs() {
		if err := os.Mkdir(string(j.dir), 0o700); err != nil {
			return nil, err
		}
	}
	return p, linkOrCopy(a.program.executable, p.executable)
}

func (p *process) jobs() []*job { return append([]*job{p.leader}, p.followers...) }

// remove deletes the process's files before its attempt does, which only saves room.
func (p *process) remove() { _ = os.RemoveAll(filepath.Dir(p.executable)) }

// An ending is how a process went, apart from its leader's job.
type ending struct {
	computed time.Duration // its CPU time
	failures []error       // of its followers, each nil if that is done
}

// run posts each job's request, and runs the driver. What the user's code prints goes to printed, unless that
// is nil. The error is the leader's.
func (p *process) run(ctx context.Context, printed io.Writer, requestOf func(task) driver.Job) (ending, error) {
	for _, j := range p.jobs() {
		request := requestOf(j.task)
		if j == p.leader {
			request.Followers = int64(len(p.followers))
		}
		if err := j.post(request); err != nil {
			return ending{}, err
		}
	}
	return p.supervise(ctx, printed)
}

// linkOrCopy gives an executable a second path. Not every file system has links.
func linkOrCopy(executable, path string) error {
	if os.Link(executable, path) == nil {
		return nil
	}
	content, err := os.ReadFile(executable)
	return cmp.Or(err, os.WriteFile(path, content, 0o700))
}
