package solve

import (
	"fmt"
	"strings"

	"example.com/answertable/gen/internal/layout"
	"example.com/answertable/gen/internal/solve/driver"
)

func (s *supervisor) explain(f driver.Failure) error {
	name, call := s.table.Schema.Name, s.table.Schema.Call(f.Entry)
	switch {
	case f.Cause == driver.TooManyBytes:
		return fmt.Errorf("table %s: %w", name, layout.ErrTooLarge)
	case f.Cause == driver.TooManyValues:
		return fmt.Errorf("table %s: %w", name, layout.ErrTooManyRows)
	case f.Cause == driver.Broken:
		return fmt.Errorf("table %s: cannot store the answers: %s; check the space in the temporary directory", name, f.Message)
	case f.Cause == driver.Panicked:
		return fmt.Errorf("%s: %s panicked: %s", call, s.culprit(f.Phase), f.Message)
	case f.Phase == driver.Verifying:
		return fmt.Errorf("%s: %s rejected the answer: %s", call, s.culprit(f.Phase), f.Message)
	default:
		return fmt.Errorf("%s: %s failed: %s\nmend the solver, or leave this input out of the table's range", call, s.culprit(f.Phase), f.Message)
	}
}

func (s *supervisor) explainTimeout(slot driver.Slot) error {
	return fmt.Errorf("%s: %s ran past the timeout of %v; raise --timeout, or find out why it hangs",
		s.subject(slot), s.culprit(slot.Phase), s.Timeout)
}

// explainExit names every entry in flight, since any of them may be the cause.
func (s *supervisor) explainExit(board []driver.Slot, status string) error {
	blamed := driver.Slot{Phase: driver.Idle}
	var inFlight []string
	for _, slot := range board {
		if slot.Phase != driver.Idle {
			blamed = slot
		}
		if slot.Phase > driver.Idle {
			inFlight = append(inFlight, s.subject(slot))
		}
	}
	if inFlight == nil {
		inFlight = []string{s.subject(blamed)}
	}
	return fmt.Errorf("%s: %s crashed or exited (%s); look above for its output, and return an error rather than exit",
		strings.Join(inFlight, " or "), s.culprit(blamed.Phase), status)
}

func (s *supervisor) subject(slot driver.Slot) string {
	if slot.Phase > driver.Idle {
		return s.table.Schema.Call(slot.Entry)
	}
	return "table " + s.table.Schema.Name
}

func (s *supervisor) culprit(phase driver.Phase) string {
	switch phase {
	case driver.Starting:
		return "a package's initialisation"
	case driver.Verifying:
		return "the verifier " + s.table.Verify.String()
	default:
		return "the solver " + s.table.Solver.String()
	}
}
