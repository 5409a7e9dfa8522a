package solve

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/solve/signature"
	"example.com/answertable/gen/internal/table"
)

// explain puts what the driver reported into words.
func (j *job) explain(f driver.Failure) error {
	name := j.table.Name
	call := j.subject(driver.Slot{Phase: f.Phase, Entry: f.Entry})
	culprit := j.culprit(f.Phase)
	switch {
	case f.Cause == driver.LookedUp:
		return j.lookupOf(f.Message, j.busy(j.dir.Board()))
	case f.Cause == driver.NilAnswer:
		return fmt.Errorf("%s: %s gives a nil pointer, which a table cannot hold; "+
			"point at a zero value, or leave this entry out", call, culprit)
	case f.Cause == driver.TooManyBytes:
		return fmt.Errorf("table %s: %w", name, table.ErrTooLarge)
	case f.Cause == driver.TooManyValues:
		return fmt.Errorf("table %s: %w", name, table.ErrTooManyValues)
	case f.Cause == driver.TooManyKeys:
		return fmt.Errorf("%s: %s gives over the limit of 16,777,216 keys or 256 MiB, "+
			"or repeats itself without end; list fewer", call, culprit)
	case f.Cause == driver.Unsteady:
		return fmt.Errorf("%s: %s gave other entries in a second process; make it depend on nothing that "+
			"changes between runs, such as the order of a map, the time or a random seed", call, culprit)
	case f.Cause == driver.Broken:
		return fmt.Errorf("table %s: cannot store the answers: %s", name, f.Message)
	case f.Cause == driver.Panicked:
		return fmt.Errorf("%s: %s panicked: %s", call, culprit, f.Message)
	case f.Phase == driver.Verifying:
		return fmt.Errorf("%s: %s rejected the answer: %s", call, culprit, f.Message)
	case j.table.listing || j.table.Settings.From != nil:
		return fmt.Errorf("%s: %s failed: %s", call, culprit, f.Message)
	default:
		return fmt.Errorf("%s: %s failed: %s\nmend the solver, or leave this input out of the table's range",
			call, culprit, f.Message)
	}
}

// lookupOf returns the [*Lookup] of the table with an ID, by some code.
func (j *job) lookupOf(id, by string) error {
	i := slices.IndexFunc(j.tables, func(t *signature.Table) bool { return t.ID() == id })
	if i < 0 || j.program.builtIn[j.tables[i]] != nil {
		return fmt.Errorf("internal error: table %s looks up %s, which has no stub", j.table.Name, id)
	}
	return &Lookup{Table: j.tables[i], By: by}
}

func (j *job) explainTimeout(slot driver.Slot) error {
	return fmt.Errorf("%s: %s ran past the timeout of %v; raise --timeout, or find out why it hangs",
		j.subject(slot), j.culprit(slot.Phase), j.Timeout)
}

// busy names the code that was running, as in "the solver m.f, at T(n=3),".
func (j *job) busy(board []driver.Slot) string {
	for _, slot := range board {
		if slot.IsBusy() {
			return j.culprit(slot.Phase) + ", at " + j.subject(slot) + ","
		}
	}
	return j.culprit(driver.Starting)
}

// ErrStartUp marks a crash before the driver's main began.
var ErrStartUp = errors.New("a package's initialisation")

// explainExit blames the code that was running when the driver ended without a word.
func (j *job) explainExit(board []driver.Slot, status string) error {
	const remedy = "look above for its output, and return an error rather than exit"
	if board[0].Phase == driver.Starting {
		return fmt.Errorf("table %s: %w crashed or exited (%s); %s", j.table.Name, ErrStartUp, status, remedy)
	}
	// Any of the entries in flight may be the cause.
	blamed := driver.Slot{Phase: driver.Idle}
	var inFlight []string
	for _, slot := range board {
		if slot.IsBusy() {
			blamed = slot
			inFlight = append(inFlight, j.subject(slot))
		}
	}
	if inFlight == nil {
		inFlight = []string{j.subject(blamed)}
	}
	return fmt.Errorf("%s: %s crashed or exited (%s); %s",
		strings.Join(inFlight, " or "), j.culprit(blamed.Phase), status, remedy)
}

// subject names what a worker was at: an entry, or else the table.
func (j *job) subject(slot driver.Slot) string {
	if slot.Phase == driver.Solving || slot.Phase == driver.Verifying {
		return (&table.Table{Schema: j.table.Schema, Domain: j.domain}).Call(slot.Entry)
	}
	return "table " + j.table.Name
}

// culprit names the user's code that runs in a phase.
func (j *job) culprit(phase driver.Phase) string {
	switch {
	case phase == driver.Starting:
		return ErrStartUp.Error()
	case phase == driver.Verifying:
		return "the verifier " + j.table.Verify.String()
	case j.table.listing || j.table.Settings.From != nil:
		return "the source " + j.table.Source.String()
	default:
		return "the solver " + j.table.Solver.String()
	}
}
