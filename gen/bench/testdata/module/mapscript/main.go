// Mapscript writes the baseline for compiling a million keys: the same map, as a
// literal.
package main

import (
	"bytes"
	"fmt"
	"log"
	"os"

	"bench/source"
)

func main() {
	text := bytes.NewBufferString("package mapliteral\n\nvar Table = map[uint64]uint32{\n")
	for key, answer := range source.Million() {
		fmt.Fprintf(text, "\t%d: %d,\n", key, answer)
	}
	text.WriteString("}\n")
	err := os.MkdirAll("mapliteral", 0o777)
	if err == nil {
		err = os.WriteFile("mapliteral/table.go", text.Bytes(), 0o666)
	}
	if err != nil {
		log.Fatal(err)
	}
}
