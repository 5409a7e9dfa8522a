//go:build !answertable

// Widths looks up one rune, in a frozen table or in one that init fills.
package main

import "bench/startup/peak"

func main() { peak.Print(width('漢') == 2) }
