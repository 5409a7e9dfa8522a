package gotool

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Tag is the build tag that every solver is built with.
const Tag = "answertable"

// userFlags is GOFLAGS, taken apart. A flag on the command line would replace the
// user's, so those that we set too are merged with ours.
type userFlags struct {
	tags    string
	ldflags []string
	overlay map[string]string // absolute paths, to their stand-ins
	rest    string            // passed on as GOFLAGS
}

// As for the go command, quotes count only around a whole flag.
var flagField = regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)

func parseFlags(goflags string) (userFlags, error) {
	flags := userFlags{tags: Tag}
	var rest []string
	for _, field := range flagField.FindAllString(goflags, -1) {
		name, value := splitFlag(field)
		var err error
		switch name {
		case "tags":
			theirs := strings.Fields(strings.ReplaceAll(value, ",", " "))
			flags.tags = strings.Join(append(theirs, Tag), ",")
		case "ldflags":
			flags.ldflags = append(flags.ldflags, value)
		case "overlay":
			flags.overlay, err = readOverlay(value)
		case "modfile": // go runs in another directory
			value, err = filepath.Abs(value)
			rest = append(rest, `"-modfile=`+value+`"`)
		case "cover", "covermode", "coverpkg": // coverage cannot see overlays
		case "json", "n", "o", "work", "f", "m", "find", "test": // these change what go build or go list gives
		default:
			rest = append(rest, field)
		}
		if err != nil {
			return userFlags{}, err
		}
	}
	flags.rest = strings.Join(append(rest, "-buildvcs=false"), " ")
	return flags, nil
}

// splitFlag takes a field such as '-tags=a b' apart.
func splitFlag(field string) (name, value string) {
	if quote := field[:1]; quote == `'` || quote == `"` {
		field = strings.Trim(field, quote)
	}
	name, value, _ = strings.Cut(strings.TrimLeft(field, "-"), "=")
	return name, value
}

// linker returns the user's -ldflags with ours added to each, since the last one
// whose pattern matches is the only one that counts.
func (f userFlags) linker(ours string) []string {
	flags := slices.Concat([]string{""}, f.ldflags)
	for i, theirs := range flags {
		flags[i] = "-ldflags=" + strings.TrimSpace(theirs+" "+ours)
	}
	return flags
}
