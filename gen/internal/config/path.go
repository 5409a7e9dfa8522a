package config

import (
	"os"
	"path/filepath"
	"strings"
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

// speltAsOnDisk gives a file's name the letter case that its directory has. Windows and
// macOS open it in any case, but generated files name their config.
func speltAsOnDisk(path string) string {
	dir, typed := filepath.Split(path)
	entries, _ := os.ReadDir(dir + ".") // without a listing, it stays as it was typed
	name := typed
	for _, entry := range entries {
		if entry.Name() == typed {
			return path
		}
		if strings.EqualFold(entry.Name(), typed) {
			name = entry.Name()
		}
	}
	return dir + name
}
