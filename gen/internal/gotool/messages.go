package gotool

import (
	"path/filepath"
	"regexp"

	"example.com/answertable/gen/internal/config"
)

var relativePosition = regexp.MustCompile(`(?m)^[^\s:#][^:\n]*\.go:\d`)

// relocate makes the positions in compiler messages, which are relative to where
// the go command ran, relative to the user's directory.
func (t *Tool) relocate(messages string) string {
	return relativePosition.ReplaceAllStringFunc(messages, func(position string) string {
		if !filepath.IsAbs(position) {
			position = filepath.Join(t.dir, position)
		}
		return config.ShortPath(position)
	})
}

// lacksCode matches the messages for something that does not exist.
var lacksCode = regexp.MustCompile(`undefined|no field or method|missing method|no matching files found|` +
	`no Go files|is not in std|no required module provides`)

// Unfinished returns a note for compiler messages that another generator may mend.
func Unfinished(messages string) string {
	if !lacksCode.MatchString(messages) {
		return ""
	}
	return "\nnote: if another generator writes what is missing, run that first, " +
		"by putting its //go:generate line above answertable's; " +
		"if it needs these tables in turn, move the solver to a package of its own"
}
