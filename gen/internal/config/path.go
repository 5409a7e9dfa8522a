package config

import (
	"os"
	"path/filepath"
)

// ShortPath spells an absolute path from the working directory where that is
// shorter, as the go command does.
func ShortPath(path string) string {
	wd, err := os.Getwd()
	if err != nil {
		return path
	}
	if relative, err := filepath.Rel(resolveLinks(wd), path); err == nil && len(relative) < len(path) {
		return relative
	}
	return path
}
