package solve

import (
	"bytes"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/solve/gotool"
)

var (
	embedDirective = regexp.MustCompile(`(?m)^[ \t]*//go:embed[ \t].*`)
	embedPattern   = regexp.MustCompile("\"(?:[^\"\\\\]|\\\\.)*\"|`[^`]*`|\\S+")
)

// pinEmbeds spells out the files of each //go:embed pattern that would otherwise
// take in the driver's as well.
func (r *Runner) pinEmbeds(overlay gotool.Overlay) error {
	for _, p := range r.graph {
		if !p.IsLocal() || len(p.EmbedFiles) == 0 {
			continue
		}
		ours := addedBeneath(p.Dir, overlay)
		if ours == nil {
			continue
		}
		pinAll := func(source []byte) []byte {
			return embedDirective.ReplaceAllFunc(source, func(line []byte) []byte {
				return pin(line, ours, p.EmbedFiles)
			})
		}
		if err := r.editSources(overlay, p, pinAll); err != nil {
			return err
		}
	}
	return nil
}

// addedBeneath lists the driver's files beneath a directory, as paths from there.
func addedBeneath(dir string, overlay gotool.Overlay) []string {
	var names []string
	for file := range overlay {
		name, err := filepath.Rel(dir, file)
		if err == nil && filepath.IsLocal(name) && strings.Contains(name, driver.GeneratedPrefix) {
			names = append(names, filepath.ToSlash(name))
		}
	}
	return names
}

// pin replaces each pattern that matches one of our files with those of theirs that
// it matches.
func pin(directive []byte, ours, theirs []string) []byte {
	return embedPattern.ReplaceAllFunc(directive, func(word []byte) []byte {
		pattern, err := strconv.Unquote(string(word))
		if err != nil {
			pattern = string(word)
		}
		if !slices.ContainsFunc(ours, func(name string) bool { return embeds(pattern, name) }) {
			return word
		}
		var names [][]byte
		for _, name := range theirs {
			if embeds(pattern, name) {
				names = append(names, strconv.AppendQuote(nil, strings.ReplaceAll(name, "[", "[[]")))
			}
		}
		return bytes.Join(names, []byte(" "))
	})
}

// embeds reports whether a pattern matches a file or a directory above it. Within
// such a directory, hidden files need the prefix "all:".
func embeds(pattern, name string) bool {
	pattern, all := strings.CutPrefix(pattern, "all:")
	for ; name != "."; name = path.Dir(name) {
		if matches, _ := path.Match(pattern, name); matches {
			return true
		}
		if base := path.Base(name); !all && (base[0] == '.' || base[0] == '_') {
			break
		}
	}
	return false
}
