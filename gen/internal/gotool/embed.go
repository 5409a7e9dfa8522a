package gotool

import (
	"path"
	"regexp"
	"strconv"
	"strings"
)

var (
	embedDirective = regexp.MustCompile(`^//go:embed[ \t]`)
	embedPattern   = regexp.MustCompile("\"(?:[^\"\\\\]|\\\\.)*\"|`[^`]*`|\\S+")
)

// EmbedPatterns returns those of a //go:embed comment, without their quotes. It is nil for any other text.
func EmbedPatterns(comment string) []string {
	if !embedDirective.MatchString(comment) {
		return nil
	}
	patterns := embedPattern.FindAllString(comment, -1)[1:]
	for i, word := range patterns {
		if unquoted, err := strconv.Unquote(word); err == nil {
			patterns[i] = unquoted
		}
	}
	return patterns
}

// Embeds reports whether a pattern matches a file or a directory above it. Within
// such a directory, hidden files need the prefix "all:".
func Embeds(pattern, name string) bool {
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
