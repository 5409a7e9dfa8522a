// Package letters shows a large table from the standard library, with no solver
// of its own: unicode.IsLetter for 1,114,112 runes, packed to a bit each and
// with repeated blocks stored once.
//
// The answers follow the toolchain's Unicode version, so a Go release with a new
// one makes the table stale, and answertable diff lists the new letters.
package letters

//go:generate go tool answertable
