package format

import (
	"bytes"
	"regexp"
	"strconv"
)

const conflictMarker = `(?:<{7}|\|{7}|={7}|>{7})`

var (
	opening    = regexp.MustCompile(`^\x{FEFF}?(?:` + conflictMarker + `.*\n)*` + regexp.QuoteMeta(FirstLine) + `\r?(?:\n|$)`)
	configLine = regexp.MustCompile(`(?m)^// config: (".*")\r?$`)
)

// PeekLen is how much of a file IsGenerated and Configs need.
const PeekLen = 16 << 10

// IsGenerated reports whether a file is ours, even in a merge conflict.
func IsGenerated(src []byte) bool { return opening.Match(src[:min(len(src), PeekLen)]) }

// HasConflict reports whether a file holds a merge conflict. No line of a
// generated file can start like one.
func HasConflict(src []byte) bool {
	return bytes.HasPrefix(src, []byte("<<<<<<<")) || bytes.Contains(src, []byte("\n<<<<<<<"))
}

// Configs returns the configs that a generated file names: one, unless it is
// damaged or in conflict.
func Configs(src []byte) []string {
	head, _, _ := bytes.Cut(src[:min(len(src), PeekLen)], []byte("\npackage "))
	var configs []string
	for _, match := range configLine.FindAllSubmatch(head, -1) {
		if config, err := strconv.Unquote(string(match[1])); err == nil {
			configs = append(configs, config)
		}
	}
	return configs
}
