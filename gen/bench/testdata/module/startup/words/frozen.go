//go:build !answertable

// Words looks up one word, in a frozen table or in a map that is parsed from a list.
package main

import "bench/startup/peak"

func main() { peak.Print(rank("the") == 1) }
