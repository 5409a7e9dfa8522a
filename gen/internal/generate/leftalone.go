package generate

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/inspect/planning"
	"example.com/answertable/gen/internal/table/naming"
)

// addLeftAlone notes each of a config's tables that only another build can solve. Where tables are
// named, such a one is an error if it is among them.
func (p *batch) addLeftAlone(result *Result, cfg *config.Config, named []string) error {
	for _, t := range p.LeftAlone {
		switch name := t.Settings.Name; {
		case t.Config != cfg:
		case slices.Contains(named, name):
			return fmt.Errorf("table %s cannot be solved here: %s", name, t.Why)
		case len(named) == 0:
			result.LeftAlone = append(result.LeftAlone, LeftAlone{LeftAlone: t, batch: p})
			result.warnings = append(result.warnings, fmt.Sprintf("table %s is left alone: %s", name, t.Why))
		}
	}
	return nil
}

// A LeftAlone is a table that only another build can solve.
type LeftAlone struct {
	*planning.LeftAlone
	batch *batch
}

// Check tells what is wrong with the table's file, or is nil. A file without a stamp, as from an earlier release,
// is taken on trust.
func (t LeftAlone) Check() error {
	_, _, err := readStamped(t.Config, t.Settings.Name, t.Stamp.Code, t.batch.digests(t.Stamp, nil))
	if errors.Is(err, errNoStamp) {
		return nil
	}
	return err
}

// isLeftAlone reports whether a data file may belong to such a table, as that was last written.
func (p *batch) isLeftAlone(cfg *config.Config, name string) bool {
	return slices.ContainsFunc(p.LeftAlone, func(t *planning.LeftAlone) bool {
		return t.Config.Output == cfg.Output && name == naming.DataFile(t.Settings.Name)
	})
}

var undefinedName = regexp.MustCompile(`(?m)undefined: (?:\S+\.)?(\S+)$`)

// explainLookup adds to a compiler's error that the code needs a table which is left alone.
func (p *batch) explainLookup(err error) error {
	for _, match := range undefinedName.FindAllStringSubmatch(err.Error(), -1) {
		for _, t := range p.LeftAlone {
			if name := t.Settings.Name; slices.Contains(naming.PossibleTables(match[1]), name) {
				return fmt.Errorf("%w\nnote: it looks up table %s, which is left alone: %s", err, name, t.Why)
			}
		}
	}
	return err
}
