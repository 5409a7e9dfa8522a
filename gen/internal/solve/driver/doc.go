// Package driver is the code that calls solvers, and the files through which it
// talks to the generator.
//
// The generator copies this package into an overlay and builds it inside the
// user's module. So it imports only the standard library, and each copied file
// pins its language version to go1.21, whatever that module's go line says.
package driver

import "embed"

// Files holds the files that are copied.
//
//go:embed scoreboard*.go code.go decode.go domain.go draft*.go encode.go freeze.go hook.go job.go key.go list.go
//go:embed main.go nested.go schedule.go setup.go source.go span.go spool.go stub.go verify.go worker.go
var Files embed.FS
