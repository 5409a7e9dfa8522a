// Package tables serves the precomputed answers of two games in O(1):
// [NewspaperGame] and [NimPosition].
//
// It imports nothing and does no work at start-up. The accessors are generated
// from config.toml at the root of the module; docs/games.md has the rules.
package tables

//go:generate go tool answertable
