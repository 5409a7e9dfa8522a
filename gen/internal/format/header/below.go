package header

import "bytes"

// These comments may stand between a Go file's header and its package clause.
const (
	stampPrefix = "// stamp: "
	sealPrefix  = "// seal: "
	buildPrefix = "//go:build "
)

// StampLine is the comment for a stamp.
func StampLine(stamp string) string { return stampPrefix + stamp }

// Stamp returns that of a generated Go file, or "".
func Stamp(content []byte) string { return lineBelow(content, stampPrefix) }

// Seal returns that of a generated Go file, or "", and the file without it, with plain line ends.
func Seal(content []byte) (seal string, unsealed []byte) {
	seal = lineBelow(content, sealPrefix)
	content = bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
	return seal, bytes.Replace(content, []byte(sealPrefix+seal+"\n"), nil, 1)
}

// WithSeal puts one below the stamp of a generated Go file.
func WithSeal(content []byte, seal string) []byte {
	line := StampLine(Stamp(content)) + "\n"
	return bytes.Replace(content, []byte(line), []byte(line+sealPrefix+seal+"\n"), 1)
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
