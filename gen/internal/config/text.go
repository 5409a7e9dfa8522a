package config

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
)

// MaxBytes is the size of the largest config.
const MaxBytes = 1 << 20

const maxDepth = 16

// cleanText undoes what editors do to a file, and refuses what the TOML parser
// cannot be trusted with.
func cleanText(path string, data []byte) (string, error) {
	if len(data) > MaxBytes {
		return "", &TextError{path, 1, "the config is over the limit of 1 MiB; split it into several"}
	}
	data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	syntax := blankText(data)
	if line := tooDeep(syntax); line > 0 {
		return "", &TextError{path, line, "keys or values are nested or dotted over 16 deep; " +
			"no setting needs more than tables.Name.inputs.param"}
	}
	for _, span := range boolValue.FindAllIndex(syntax, -1) {
		copy(data[span[0]:], bytes.ToLower(data[span[0]:span[1]]))
	}
	return string(data), nil
}

var boolValue = regexp.MustCompile(`=[ \t]*(?i:true|false)\b`)

var stringOrComment = regexp.MustCompile(`#.*` +
	`|"""(?s:\\.|[^\\])*?"{3,5}` +
	`|'''(?s:.)*?'{3,5}` +
	`|"(?:\\.|[^"\\\n])*"` +
	`|'[^'\n]*'`)

// blankText returns a copy in which strings and comments are underscores.
func blankText(data []byte) []byte {
	blanked := bytes.Clone(data)
	for _, span := range stringOrComment.FindAllIndex(data, -1) {
		for i := span[0]; i < span[1]; i++ {
			if blanked[i] != '\n' {
				blanked[i] = '_'
			}
		}
	}
	return blanked
}

// tooDeep returns the first line that goes over maxDepth, or 0. The parser has
// no such limit, and takes seconds and gigabytes on a 20 KB dotted key.
func tooDeep(syntax []byte) int {
	line, depth := 1, 1
	floors := []int{1} // the depth just inside each open bracket
	for _, c := range syntax {
		switch c {
		case '.':
			depth++
		case '[', '{':
			if c == '{' || depth > 1 || len(floors) > 1 { // an outermost bracket is the first level
				depth++
			}
			floors = append(floors, depth)
		case ']', '}':
			floors = floors[:max(1, len(floors)-1)]
		case '\n':
			line++
			if len(floors) == 1 {
				depth = 1
			}
		case ',':
			depth = floors[len(floors)-1]
		}
		if depth > maxDepth {
			return line
		}
	}
	return 0
}

var (
	bareRange = regexp.MustCompile(`^[^"'=]*=\s*(-?\w+)\s*(?:\.\.+|-)\s*(-?\w+)\s*(?:#.*)?$`)
	bareText  = regexp.MustCompile(`^[^"'=]*=\s*([\pL./][^"'#\\]*?)\s*(?:#.*)?$`)
)

// syntaxRemedy guesses how to mend a line that the parser rejected.
func syntaxRemedy(line string) string {
	if match := bareRange.FindStringSubmatch(line); match != nil {
		return fmt.Sprintf(`write the range in quotes, as "%s..%s"`, match[1], match[2])
	}
	switch {
	case strings.ContainsRune(line, 0):
		return "save it as UTF-8"
	case strings.ContainsAny(line, "“”‘’"):
		return "replace the curly quotes with straight ones"
	case strings.ContainsRune(line, '\u00A0'):
		return "replace the no-break space with an ordinary one"
	case strings.Contains(line, `\`):
		return backslashRemedy
	case strings.HasPrefix(line, "<<<<<<<"):
		return "resolve the merge conflict"
	}
	if match := bareText.FindStringSubmatch(line); match != nil {
		return fmt.Sprintf("write text in quotes, as %q, and a switch as true or false", match[1])
	}
	return `each line should be a new [section] or a new key = "value"`
}

const backslashRemedy = "a backslash between double quotes starts an escape, so write / instead or use 'single quotes'"
