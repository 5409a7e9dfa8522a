package planning

import (
	"context"
	"slices"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/inspect/reach"
	"example.com/answertable/gen/internal/inspect/stamp"
)

// A Stamp is what goes into that of a table's file, apart from its own answers.
type Stamp struct {
	stamp.Hashed
	// LooksUp has the tables whose answers count. Those that may look it up in turn count only by their code.
	LooksUp []*reach.Subject
}

func (c *planner) stampOf(ctx context.Context, t *reach.Subject) (*Stamp, error) {
	hashed, err := c.stamper.Hash(ctx, t)
	s := &Stamp{Hashed: hashed}
	circle := c.circleOf(t)
	for _, member := range circle {
		for _, r := range c.finder.Of(member) {
			for _, lookup := range r.LookedUp {
				isNew := !slices.Contains(circle, lookup.Table) && !slices.Contains(s.LooksUp, lookup.Table)
				if lookup.ReadsAnswers && isNew {
					s.LooksUp = append(s.LooksUp, lookup.Table)
				}
			}
		}
	}
	return s, err
}

// circleOf lists a table, and those that it looks up and that may look it up in turn.
func (c *planner) circleOf(t *reach.Subject) []*reach.Subject {
	return slices.DeleteFunc(c.finder.WithLookups(t), func(other *reach.Subject) bool {
		return !slices.Contains(c.finder.WithLookups(other), t)
	})
}

// readingFuncs lists, by package, those that open a file to read it, or list a directory.
var readingFuncs = map[string][]string{
	"os":            {"Open", "OpenFile", "OpenInRoot", "OpenRoot", "ReadFile", "ReadDir", "DirFS"},
	"io/ioutil":     {"ReadFile", "ReadDir"},
	"path/filepath": {"Glob", "Walk", "WalkDir"},
	"archive/zip":   {"OpenReader"},
	"text/template": {"ParseFiles", "ParseGlob"},
	"html/template": {"ParseFiles", "ParseGlob"},
}

// checkFiles refuses a table whose stamp would miss a change to a file that it reads.
func (c *planner) checkFiles(t *reach.Subject) (problems config.Problems) {
	settings := t.Settings
	for _, glob := range settings.Files {
		if stamp.Matches(t.Config, glob) == nil {
			problems.Addf(settings.FilesAt, "table %s: files has %q, which matches nothing; "+
				"write it from the config's directory", settings.Name, glob)
		}
	}
	if !settings.Cache || settings.Files != nil {
		return problems
	}
	for _, r := range c.finder.Of(t) {
		if use, ok := useOfAny(r, readingFuncs); ok {
			problems.Addf(settings.At, "table %s has cache = true and calls %s, so it would stay as it is when "+
				"a file changes.\nName the files that it reads, from the config's directory, as in:\n"+
				"\tfiles = [\"data/*.txt\"]\nIf none of them changes the answers, add:\n\tfiles = []",
				settings.Name, c.spellUse(t.Output, use))
			break
		}
	}
	return problems
}
