// Package e2e tests the command on real modules, and compiles and runs what it
// generates.
//
// The tests are apart from the command because go mod tidy, in a user's module,
// downloads whatever the tests of a tool import.
package e2e
