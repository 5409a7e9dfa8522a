package config

import (
	"bytes"
	"errors"
	"os"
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
		if own := filepath.Join(relative, "answertable.toml"); isFile(own) {
			return own, nil
		}
		if shared := filepath.Join(relative, "config.toml"); isFile(shared) {
			if hasTables(shared) {
				return shared, nil
			}
			passedOver = " (" + shared + " has no [tables.Name] section)"
		}
		dir := filepath.Join(start, relative)
		if isFile(filepath.Join(dir, "go.mod")) || dir == filepath.Dir(dir) {
			return "", errors.New("found no answertable.toml or config.toml between here and the module's root" +
				passedOver + "; create answertable.toml, or name a file with --config")
		}
	}
}

var mentionsTables = regexp.MustCompile(`(?im)^[^\w#\n]*tables["']?[ \t]*[.=\]]`)

// hasTables tells our config.toml from an application's own. A file that does
// not parse is judged by its looks, so that a mistake in ours gets reported.
func hasTables(path string) bool {
	data, err := readLimited(path)
	if err != nil {
		return true
	}
	root, err := parseDocument(path, data)
	if err != nil {
		return mentionsTables.Match(bytes.ReplaceAll(data, []byte{0}, nil)) // UTF-16 too
	}
	return slices.ContainsFunc(root.children(), func(key Place) bool { return strings.EqualFold(key.name(), "tables") })
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}
