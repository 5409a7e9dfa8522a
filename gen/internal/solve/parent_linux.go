package solve

import (
	"os/exec"
	"syscall"
)

// dieWithParent covers the time before the driver watches its parent, which
// is long if a package's init is.
func dieWithParent(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
}
