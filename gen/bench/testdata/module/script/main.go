// Script is the baseline for large tables: the generator that a project would
// write by hand.
package main

import (
	"bytes"
	"fmt"
	"go/format"
	"log"
	"os"

	"bench/random"
)

func main() {
	var source bytes.Buffer
	source.WriteString("package literal\n\nvar Table = [...]uint16{")
	for n := range 1 << 20 {
		if n%16 == 0 {
			source.WriteString("\n")
		}
		fmt.Fprintf(&source, "%d, ", random.Value(n))
	}
	source.WriteString("\n}\n")
	formatted, err := format.Source(source.Bytes())
	if err == nil {
		err = os.MkdirAll("literal", 0o777)
	}
	if err == nil {
		err = os.WriteFile("literal/table.go", formatted, 0o666)
	}
	if err != nil {
		log.Fatal(err)
	}
}
