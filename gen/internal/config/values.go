package config

import (
	"go/build/constraint"
	"path"
	"strings"
	"unicode"

	"example.com/answertable/gen/internal/config/suggest"
)

// path reads text in which a backslash means a slash.
func (c *Config) path(at Place) (string, bool) {
	text, ok := c.text(at)
	if !ok {
		return "", false
	}
	return c.asPath(text, at)
}

// paths reads a list of those, or a lone one. It is never nil.
func (c *Config) paths(at Place) []string {
	values, isList := at.value().([]any)
	if !isList {
		values = []any{at.value()}
	}
	paths := []string{}
	for _, value := range values {
		text, isText := value.(string)
		if !isText {
			c.Problems.Addf(at, `%s must be a list of texts in quotes; write %[1]s = ["...", "..."]`, at.name())
			break
		}
		if path, ok := c.asPath(strings.TrimSpace(text), at); ok {
			paths = append(paths, path)
		}
	}
	return paths
}

// globs reads paths that are patterns, and spells each in one way.
func (c *Config) globs(at Place) []string {
	globs := c.paths(at)
	for i, glob := range globs {
		if _, err := path.Match(glob, ""); err != nil || glob == "" || strings.Contains(glob, "**") {
			c.Problems.Addf(at, `%s has the malformed pattern %.200q; write one such as "data/*.txt", `+
				"or name a directory for all the files beneath it", at.name(), glob)
		}
		globs[i] = path.Clean(glob)
	}
	return globs
}

func (c *Config) asPath(text string, at Place) (string, bool) {
	if strings.ContainsFunc(text, unicode.IsControl) {
		c.Problems.Addf(at, "%s %q holds a control character; %s", at.name(), text, backslashRemedy)
		return "", false
	}
	return withSlashes(text), true
}

// maxCodeBytes keeps Go code in a config from nesting deeper than the type checker can follow.
const maxCodeBytes = 4 << 10

// code reads text that is Go.
func (c *Config) code(at Place) (string, bool) {
	text, ok := c.text(at)
	if len(text) > maxCodeBytes {
		c.Problems.Addf(at, "%s is over the limit of 4 KiB; give its long parts names in a Go file", at.name())
		return "", false
	}
	return text, ok
}

func (c *Config) text(at Place) (string, bool) {
	text, ok := at.value().(string)
	if !ok {
		c.Problems.Addf(at, `%s must be text in quotes; write %[1]s = "..."`, at.name())
	}
	return strings.TrimSpace(text), ok
}

// constraint reads a build constraint. It is nil for "", which means every build.
func (c *Config) constraint(at Place) constraint.Expr {
	text, _ := c.text(at)
	if text == "" {
		return nil
	}
	expr, err := constraint.Parse("//go:build " + strings.TrimPrefix(text, "//go:build "))
	if err != nil {
		c.Problems.Addf(at, `%s %.60q is not a build constraint: %v; `+
			`write tags joined by &&, || and !, as in "linux && !386"`, at.name(), text, err)
	}
	return expr
}

func (c *Config) flag(at Place) bool {
	flag, ok := at.value().(bool)
	if !ok {
		c.Problems.Addf(at, "%s must be true or false, without quotes; write %[1]s = true or %[1]s = false", at.name())
	}
	return flag
}

// choice reads one of the options, and falls back on the first.
func choice[T ~string](c *Config, at Place, options ...T) T {
	text, ok := c.text(at)
	names := make([]string, len(options))
	for i, option := range options {
		names[i] = string(option)
		if strings.EqualFold(text, names[i]) {
			return option
		}
	}
	if ok {
		c.Problems.Addf(at, "%s cannot be %.60q; %s", at.name(), text, suggest.Remedy(text, names))
	}
	return options[0]
}

// expectSection reports a value that is not a section, and shows an example of one.
func (c *Config) expectSection(at Place, example string) (ok bool) {
	_, ok = at.value().(map[string]any)
	if !ok {
		c.Problems.Addf(at, "%s has the wrong form; write %s", at.key, example)
	}
	return ok
}
