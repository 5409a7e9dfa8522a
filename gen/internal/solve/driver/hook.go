//go:build go1.21

package driver

import (
	"syscall"
	_ "unsafe" // for go:linkname
)

// Go starts packages in an order that follows their imports, so a stub's package must not import this one.
// It calls lookedUp through the linker instead, perhaps before package os has started.

// HookSymbol is the linker's name for lookedUp.
const HookSymbol = "answertable.lookedUp"

// EarlyLookupExit is the exit code after a lookup that came too early to be written down.
const EarlyLookupExit = 113

var hasStarted bool

func init() { hasStarted = true }

// lookedUp ends the process, since the table with some ID is not solved yet.
//
//go:linkname lookedUp answertable.lookedUp
func lookedUp(id string) {
	if !hasStarted {
		syscall.Exit(EarlyLookupExit)
	}
	quit(&Failure{Cause: LookedUp, Message: id})
}
