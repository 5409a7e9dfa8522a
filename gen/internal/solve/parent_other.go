//go:build !linux

package solve

import "os/exec"

func dieWithParent(*exec.Cmd) {}
