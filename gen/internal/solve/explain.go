package solve

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/inspect/planning"
	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/table"
)

// explain puts what the driver reported into words.
func (j *job) explain(f driver.Failure) error {
	name := j.task.Name
	call := j.subject(driver.WorkerState{Phase: f.Phase, Entry: f.Entry})
	culprit := j.culprit(f.Phase)
	switch {
	case f.Cause == driver.LookedUp:
		return j.lookupOf(f.Message, j.busy(j.dir.Scoreboard()))
	case f.Cause == driver.NilAnswer:
		return fmt.Errorf("%s: %s gives a nil pointer, which a table cannot hold; "+
			"point at a zero value, or leave this entry out", call, culprit)
	case f.Cause == driver.TooManyBytes:
		return fmt.Errorf("table %s: %w", name, j.task.Layout.ErrTooManyBytes())
	case f.Cause == driver.TooManyValues:
		return fmt.Errorf("table %s: %w", name, table.ErrTooManyValues)
	case f.Cause == driver.TooManyKeys && j.task.Origin == table.FrozenList:
		_, err := j.listDomain()
		return fmt.Errorf("table %s: %w", name, err)
	case f.Cause == driver.TooManyKeys:
		return fmt.Errorf("%s: %s gives over the limit of 16,777,216 keys or spans, or of 256 MiB, "+
			"or it repeats itself without end; split it between several tables, or give fewer", call, culprit)
	case f.Cause == driver.Broken:
		return fmt.Errorf("table %s: cannot store the answers: %s; check the temporary directory, or set GOTMPDIR",
			name, f.Message)
	case f.Cause == driver.Panicked:
		return fmt.Errorf("%s: %s panicked: %s", call, culprit, f.Message)
	case f.Phase == driver.Verifying:
		return fmt.Errorf("%s: %s %w: %s", call, culprit, errRejected, f.Message)
	case j.task.readsSource() || f.Phase == driver.SettingUp:
		return fmt.Errorf("%s: %s failed: %s", call, culprit, f.Message)
	default:
		return fmt.Errorf("%s: %s failed: %s\nmend the solver, or leave this input out of the table's range",
			call, culprit, f.Message)
	}
}

var errRejected = errors.New("rejected the answer")

// lookupOf returns the [*Lookup] of the table with an ID, by some code.
func (j *job) lookupOf(id, by string) error {
	i := slices.IndexFunc(j.tables, func(t *planning.Plan) bool { return t.ID() == id })
	if i < 0 || j.program.builtIn[j.tables[i]] != nil {
		return fmt.Errorf("internal error: table %s looks up %s, which has no stub", j.task.Name, id)
	}
	return &Lookup{Table: j.tables[i], By: by}
}

func (j *job) explainTimeout(state driver.WorkerState) error {
	return fmt.Errorf("%s: %s ran past the timeout of %v; raise --timeout, or find out why it hangs",
		j.subject(state), j.culprit(state.Phase), j.Timeout)
}

// busy names the code that was running, as in "the solver m.f, at T(n=3),".
func (j *job) busy(scoreboard []driver.WorkerState) string {
	for _, state := range scoreboard {
		if state.IsBusy() {
			return j.culprit(state.Phase) + ", at " + j.subject(state) + ","
		}
	}
	return j.culprit(driver.Starting)
}

// ErrStartUp marks a crash before the driver's main began.
var ErrStartUp = errors.New("a package's initialisation")

// explainExit blames the code that was running when the driver ended without a word.
func (j *job) explainExit(scoreboard []driver.WorkerState, status *os.ProcessState) error {
	remedy := "look above for its output, and return an error rather than exit"
	if wasKilled(status) {
		remedy = "the system most likely killed it for the memory that it took, so make it take less, " +
			"lower --jobs if it is parallel, or run it where there is more"
	}
	if scoreboard[0].Phase == driver.Starting {
		return fmt.Errorf("table %s: %w crashed or exited (%s); %s", j.task.Name, ErrStartUp, status, remedy)
	}
	// Any of the entries in flight may be the cause.
	blamed := driver.WorkerState{Phase: driver.Idle}
	var inFlight []string
	for _, state := range scoreboard {
		if state.IsBusy() {
			blamed = state
			inFlight = append(inFlight, j.subject(state))
		}
	}
	if inFlight == nil {
		inFlight = []string{j.subject(blamed)}
	}
	return fmt.Errorf("%s: %s crashed or exited (%s); %s",
		strings.Join(inFlight, " or "), j.culprit(blamed.Phase), status, remedy)
}

// wasKilled reports whether a process got SIGKILL. Only its text tells that on every system.
func wasKilled(status *os.ProcessState) bool { return status.String() == "signal: killed" }

// subject names what a worker was at: an entry, or else the table.
func (j *job) subject(state driver.WorkerState) string {
	switch {
	case state.Phase != driver.Solving && state.Phase != driver.Verifying:
	case j.task.Span != nil:
		return fmt.Sprintf("table %s, at %s[%d]", j.task.Name, j.task.Source, state.Entry)
	case !j.task.Origin.IsFrozen():
		return (&table.Table{Schema: j.task.Schema, Domain: j.domain}).Call(state.Entry)
	default:
		if frozen, err := j.loadFrozen(); err == nil && state.Entry < frozen.Domain.Len() {
			return frozen.Call(state.Entry)
		}
	}
	return "table " + j.task.Name
}

// culprit names the user's code that runs in a phase.
func (j *job) culprit(phase driver.Phase) string {
	switch {
	case phase == driver.Starting:
		return ErrStartUp.Error()
	case phase == driver.SettingUp && j.task.Setup != nil:
		return "the setup " + j.task.Setup.String()
	case phase == driver.SettingUp:
		return "the setup of a table that it looks up"
	case phase == driver.Verifying:
		return "the verifier " + j.task.Verify.String()
	case j.task.readsSource():
		return "the source " + j.task.Source.String()
	default:
		return "the solver " + j.task.Solver.String()
	}
}
