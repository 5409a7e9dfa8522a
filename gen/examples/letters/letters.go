// Package letters shows a large table whose solver and data never ship: the
// letters of Unicode 15.0 among 1,114,112 runes, packed to a bit each and with
// repeated blocks stored once.
//
// solver = "unicode.IsLetter" would do as well, but its answers change with the
// toolchain's Unicode version.
package letters

//go:generate go tool answertable
