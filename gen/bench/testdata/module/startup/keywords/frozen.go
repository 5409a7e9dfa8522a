//go:build !answertable

// Keywords looks up one word, in a frozen table or in a small map.
package main

import "bench/startup/peak"

func main() { peak.Print(keyword("var") == 25) }
