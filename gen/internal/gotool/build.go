package gotool

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
)

// A Platform is a GOOS and a GOARCH.
type Platform struct{ OS, Arch string }

// NarrowArch returns an architecture with 32-bit words whose programs may run there, or "".
func (p Platform) NarrowArch() string {
	switch {
	case p.Arch == "amd64" && slices.Contains([]string{"linux", "windows", "freebsd"}, p.OS):
		return "386"
	case p.Arch == "arm64" && p.OS == "linux":
		return "arm"
	}
	return ""
}

// A Build is what build constraints are judged by.
type Build struct {
	Platform
	Tags []string // the user's and the toolchain's
}

// SolverBuild returns the one that solvers are compiled in.
func (t *Tool) SolverBuild(ctx context.Context) (Build, error) {
	const template = `{{with context}}{{.GOOS}} {{.GOARCH}} {{.Compiler}} {{if .CgoEnabled}}cgo{{end}} ` +
		`{{join .BuildTags " "}} {{join .ToolTags " "}} {{join .ReleaseTags " "}}{{end}}`
	out, err := t.run(ctx, "list", "-tags", t.user.tags, "-f", template, "unsafe")
	fields := strings.Fields(string(out))
	if err != nil || len(fields) < 2 {
		return Build{}, fmt.Errorf("go list failed:\n%w", cmp.Or(err, io.ErrUnexpectedEOF))
	}
	return Build{Platform: Platform{OS: fields[0], Arch: fields[1]}, Tags: fields[2:]}, nil
}
