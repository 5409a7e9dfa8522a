package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Find returns the path, spelt from that of a directory, of the nearest
// config at or above it, looking no higher than the module's root.
func Find(from string) (string, error) {
	start, err := RealDir(from)
	if err != nil {
		return "", err
	}
	place := from
	if from == "." {
		place = "here"
	}
	passedOver := ""
	for up := "."; ; up = filepath.Join(up, "..") {
		relative := filepath.Join(from, up)
		if own := filepath.Join(relative, "answertable.toml"); Exists(own) {
			return own, nil
		}
		if shared := filepath.Join(relative, "config.toml"); Exists(shared) {
			why := whyNotOurs(os.DirFS(relative), "config.toml")
			if why == nil {
				return shared, nil
			}
			passedOver += fmt.Sprintf("\npassed over %s: %v", shared, why)
		}
		dir := filepath.Join(start, up)
		if Exists(filepath.Join(dir, "go.mod")) || dir == filepath.Dir(dir) {
			return "", fmt.Errorf("found no answertable.toml or config.toml between %s and the module's root; "+
				"create answertable.toml, or name a file with --config%s", place, passedOver)
		}
	}
}

var mentionsTables = regexp.MustCompile(`(?im)^[^\w#\n]*tables["']?[ \t]*[.=\]]`)

// IsConfig reports whether a file has one of a config's usual names, and is not an
// application's own config.toml.
func IsConfig(fsys fs.FS, name string) bool {
	return path.Base(name) == "answertable.toml" || path.Base(name) == "config.toml" && whyNotOurs(fsys, name) == nil
}

// whyNotOurs tells why a config.toml belongs to an application. A file that does not
// parse is judged by its looks, so that a mistake in ours gets reported.
func whyNotOurs(fsys fs.FS, name string) error {
	data, err := readLimited(fsys.Open(name))
	if err != nil {
		return nil //nolint:nilerr // loading it tells why it cannot be read
	}
	root, err := parseDocument(name, data)
	isTables := func(key Place) bool { return strings.EqualFold(key.name(), "tables") }
	switch {
	case err != nil && !mentionsTables.Match(data):
		return errors.New(err.Error()) // not a mistake in a config of ours
	case err == nil && !slices.ContainsFunc(root.children(), isTables):
		return errors.New("it has no [tables.Name] section")
	}
	return nil
}

// Exists reports whether there is a file at path.
func Exists(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}
