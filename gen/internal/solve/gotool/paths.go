package gotool

import (
	"os"
	"path/filepath"
	"regexp"
)

var relativePosition = regexp.MustCompile(`(?m)^[^\s:#][^:\n]*\.go:\d`)

// relocate makes the positions in compiler messages, which are relative to where
// the go command ran, relative to the user's directory.
func (t *Tool) relocate(messages string) string {
	return relativePosition.ReplaceAllStringFunc(messages, func(position string) string {
		if !filepath.IsAbs(position) {
			position = filepath.Join(t.dir, position)
		}
		return ShortPath(position)
	})
}

// ShortPath spells an absolute path from the working directory where that is
// shorter, as the go command does.
func ShortPath(path string) string {
	wd, err := os.Getwd()
	if err == nil {
		wd, err = filepath.EvalSymlinks(wd)
	}
	if err != nil {
		return path
	}
	if relative, err := filepath.Rel(wd, path); err == nil && len(relative) < len(path) {
		return relative
	}
	return path
}
