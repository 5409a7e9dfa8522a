// Package blob holds the runs of bytes that a table's code reads, and writes them as Go
// strings or arrays.
package blob
