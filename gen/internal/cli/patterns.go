package cli

import (
	"errors"
	"go/token"
	"os"
	"path/filepath"
	"strings"
)

func isPattern(arg string) bool { return strings.HasSuffix(filepath.ToSlash(arg), "/...") }

// splitPatterns returns the directories that arguments such as ./... name, and the
// other arguments.
func (env *environment) splitPatterns(args []string) (dirs, rest []string, err error) {
	for _, arg := range args {
		if isPattern(arg) {
			dirs = append(dirs, filepath.Clean(strings.TrimSuffix(arg, "...")))
		} else {
			rest = append(rest, arg)
		}
	}
	if dirs != nil && env.configFlag != "" {
		err = errors.New("--config names one config, and /... all of them; give one of the two")
	}
	return dirs, rest, err
}

// isDirectory reports whether an argument of generate or check is a directory, and cannot be a table.
func isDirectory(arg string) bool {
	info, err := os.Stat(arg)
	return !token.IsIdentifier(arg) && err == nil && info.IsDir()
}
