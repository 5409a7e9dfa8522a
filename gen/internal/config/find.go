package config

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Find returns the path, relative to the working directory, of the nearest
// config at or above it, looking no higher than the module's root.
func Find() (string, error) {
	start, err := realDir(".")
	if err != nil {
		return "", err
	}
	passedOver := ""
	for relative := "."; ; relative = filepath.Join(relative, "..") {
		if own := filepath.Join(relative, "answertable.toml"); Exists(own) {
			return own, nil
		}
		if shared := filepath.Join(relative, "config.toml"); Exists(shared) {
			if IsConfig(os.DirFS(relative), "config.toml") {
				return shared, nil
			}
			passedOver = " (" + shared + " has no [tables.Name] section)"
		}
		dir := filepath.Join(start, relative)
		if Exists(filepath.Join(dir, "go.mod")) || dir == filepath.Dir(dir) {
			return "", errors.New("found no answertable.toml or config.toml between here and the module's root" +
				passedOver + "; create answertable.toml, or name a file with --config")
		}
	}
}

var mentionsTables = regexp.MustCompile(`(?im)^[^\w#\n]*tables["']?[ \t]*[.=\]]`)

// IsConfig reports whether a file has one of a config's usual names. It tells our
// config.toml from an application's own, and judges one that does not parse by its
// looks, so that a mistake in ours gets reported.
func IsConfig(fsys fs.FS, name string) bool {
	if base := path.Base(name); base != "config.toml" {
		return base == "answertable.toml"
	}
	data, err := readLimited(fsys.Open(name))
	if err != nil {
		return true
	}
	root, err := parseDocument(name, data)
	if err != nil {
		return mentionsTables.Match(bytes.ReplaceAll(data, []byte{0}, nil)) // UTF-16 too
	}
	return slices.ContainsFunc(root.children(), func(key Place) bool { return strings.EqualFold(key.name(), "tables") })
}

// Exists reports whether there is a file at path.
func Exists(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}
