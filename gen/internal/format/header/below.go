package header

import (
	"bytes"
	"slices"
)

// These comments may stand between a Go file's header and its package clause.
const (
	stampPrefix = "// stamp: "
	sealPrefix  = "// seal: "
	buildPrefix = "//go:build "
)

// Stamp returns that of a generated Go file, or "".
func Stamp(content []byte) string { return lineBelow(content, stampPrefix) }

func stampParagraph(stamp, seal string) []byte {
	return []byte(stampPrefix + stamp + "\n" + sealPrefix + seal + "\n\n")
}

// WithStamp puts a stamp and a seal below the header of a generated Go file.
func WithStamp(content []byte, stamp, seal string) []byte {
	start := headerStart(content)
	end := start + bytes.Index(content[start:], []byte("\n\n")) + len("\n\n")
	return slices.Concat(content[:end], stampParagraph(stamp, seal), content[end:])
}

// WithoutStamp is the inverse of WithStamp. It returns the seal or "", and the file with plain line ends.
func WithoutStamp(content []byte) (seal string, plain []byte) {
	seal = lineBelow(content, sealPrefix)
	content = bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
	return seal, bytes.Replace(content, stampParagraph(Stamp(content), seal), nil, 1)
}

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
