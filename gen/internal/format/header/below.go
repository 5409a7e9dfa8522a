package header

import "bytes"

// These comments may stand between a Go file's header and its package clause.
const (
	stampPrefix = "// stamp: "
	buildPrefix = "//go:build "
)

// StampLine is the comment for a stamp.
func StampLine(stamp string) string { return stampPrefix + stamp }

// Stamp returns that of a generated Go file, or "".
func Stamp(content []byte) string { return lineBelow(content, stampPrefix) }

// Build returns the constraint of a generated Go file, or "".
func Build(content []byte) string { return lineBelow(content, buildPrefix) }

func lineBelow(content []byte, prefix string) string {
	for line := range bytes.Lines(content[max(headerStart(content), 0):]) {
		if rest, ok := bytes.CutPrefix(line, []byte(prefix)); ok {
			return string(bytes.TrimSpace(rest))
		}
		if bytes.HasPrefix(line, []byte("package ")) {
			break
		}
	}
	return ""
}
