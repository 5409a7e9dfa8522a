// Package addresses shows a table of spans: a list of ranges that exists only for the generator,
// frozen into a lookup over all 2^32 IPv4 addresses.
package addresses

//go:generate go tool answertable

// A Use is what an address is set aside for.
type Use uint8

// The uses.
const (
	Public Use = iota
	Private
	Loopback
	LinkLocal
	Documentation
	Multicast
)
