//go:build answertable

package main

import "bench/startup/peak"

var keywords = map[string]int{
	"break": 1, "case": 2, "chan": 3, "const": 4, "continue": 5, "default": 6, "defer": 7, "else": 8,
	"fallthrough": 9, "for": 10, "func": 11, "go": 12, "goto": 13, "if": 14, "import": 15, "interface": 16,
	"map": 17, "package": 18, "range": 19, "return": 20, "select": 21, "struct": 22, "switch": 23, "type": 24,
	"var": 25,
}

func main() { peak.Print(keywords["var"] == 25) }
