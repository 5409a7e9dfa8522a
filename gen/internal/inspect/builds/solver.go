package builds

import (
	"slices"
	"strings"

	"example.com/answertable/gen/internal/gotool"
)

// HoldsIn reports whether the solver's build meets c, with or without the tag that only that has.
func (c Condition) HoldsIn(build gotool.Build) bool {
	either := c.With(gotool.Tag).Or(c.Without(gotool.Tag))
	if either.Expr == nil {
		return either.Always()
	}
	return either.Expr.Eval(func(tag string) bool {
		return platformHas(build.OS, build.Arch, tag) || slices.Contains(build.Tags, tag)
	})
}

// TagsToAdd returns some tags with which a build would meet c, or nil if no tags are enough.
func (c Condition) TagsToAdd(build gotool.Build) []string {
	isToolchains := func(tag string) bool {
		return strings.Contains(tag, ".") || slices.Contains([]string{"cgo", "gc", "gccgo"}, tag)
	}
	free := slices.DeleteFunc(freeTags(c.Expr), isToolchains)
	for set := range 1 << min(len(free), mostFreeTags) { // with a bit for each free tag
		var added []string
		for i, tag := range free {
			if set>>i&1 == 1 {
				added = append(added, tag)
			}
		}
		wider := build
		wider.Tags = slices.Concat(build.Tags, added)
		if c.HoldsIn(wider) {
			return added
		}
	}
	return nil
}
