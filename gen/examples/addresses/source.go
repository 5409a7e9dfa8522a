//go:build answertable

package addresses

// Blocks has some of the ranges in IANA's registries of IPv4 addresses.
var Blocks = []struct {
	From, To uint32
	Use      Use
}{
	{ip(10, 0, 0, 0), ip(10, 255, 255, 255), Private},
	{ip(172, 16, 0, 0), ip(172, 31, 255, 255), Private},
	{ip(192, 168, 0, 0), ip(192, 168, 255, 255), Private},
	{ip(127, 0, 0, 0), ip(127, 255, 255, 255), Loopback},
	{ip(169, 254, 0, 0), ip(169, 254, 255, 255), LinkLocal},
	{ip(192, 0, 2, 0), ip(192, 0, 2, 255), Documentation},
	{ip(198, 51, 100, 0), ip(198, 51, 100, 255), Documentation},
	{ip(203, 0, 113, 0), ip(203, 0, 113, 255), Documentation},
	{ip(224, 0, 0, 0), ip(239, 255, 255, 255), Multicast},
}

func ip(a, b, c, d uint32) uint32 { return a<<24 | b<<16 | c<<8 | d }
