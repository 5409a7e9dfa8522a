package config

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A TextError is a mistake that keeps a config from being read at all.
type TextError struct {
	path    string
	line    int
	message string
}

func (e *TextError) Error() string { return fmt.Sprintf("%s:%d: %s", e.path, e.line, e.message) }

// A Problem is a mistake at a place in a config.
type Problem struct {
	at      Place
	message string
}

// Problems collects mistakes, to report them together.
type Problems []Problem

// Addf records what is wrong at a place and how to mend it.
func (ps *Problems) Addf(at Place, format string, args ...any) {
	*ps = append(*ps, Problem{at, fmt.Sprintf(format, args...)})
}

// Err returns ps as an error, or nil if it is empty.
func (ps Problems) Err() error {
	if len(ps) == 0 {
		return nil
	}
	return ps
}

// In returns the problems that are in some configs.
func (ps Problems) In(configs ...*Config) Problems {
	var own Problems
	for _, p := range ps {
		if slices.ContainsFunc(configs, func(c *Config) bool { return p.at.doc == c.OutputAt.doc }) {
			own = append(own, p)
		}
	}
	return own
}

// Error lists the problems in file order, as "file:line: message".
func (ps Problems) Error() string {
	const most = 100
	sorted := slices.Clone(ps)
	slices.SortStableFunc(sorted, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.at.doc.path, b.at.doc.path), cmp.Compare(a.at.order, b.at.order))
	})
	var lines []string
	for _, p := range sorted[:min(len(sorted), most)] {
		lines = append(lines, (&TextError{p.at.doc.path, p.at.line(), p.message}).Error())
	}
	if len(sorted) > most {
		lines = append(lines, fmt.Sprintf("and %d more mistakes", len(sorted)-most))
	}
	return strings.Join(lines, "\n")
}
