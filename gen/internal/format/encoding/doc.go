// Package encoding has the ways to store a column, and chooses among them.
//
// An [Encoding] does four things: it gives its integers back, describes itself on a line of
// the header, lists its blobs, and writes the code that loads an integer. [Reader] is the
// inverse of the second and third. One encoding may hold another:
//
//   - flat has each integer in turn, at one width. Every other ends in it.
//   - blocks stores each distinct chunk once, behind an index.
//   - difference stores each value less one of the inputs.
//   - tail leaves out a constant end.
//   - curve stores an anchor for each stretch of values, and what is left of each value.
//
// [Best] sizes the candidates for a goal without building them, and builds the winner.
package encoding
