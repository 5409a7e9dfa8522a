package cli

import (
	"errors"
	"go/token"
	"os"

	"example.com/answertable/gen/internal/review/compare"
)

// splitPatterns returns the directories that arguments such as ./... name, and the
// other arguments.
func (env *environment) splitPatterns(args []string) (dirs, rest []string, err error) {
	for _, arg := range args {
		if compare.IsPattern(arg) {
			dirs = append(dirs, compare.PatternDir(arg))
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
