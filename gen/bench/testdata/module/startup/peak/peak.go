// Package peak ends a program whose start-up is measured.
package peak

import (
	"fmt"
	"log"
	"os"
	"strings"
)

// Print prints the process's peak memory in MiB, if its one lookup gave the right answer.
func Print(isRight bool) {
	if !isRight {
		log.Fatal("the lookup gave a wrong answer")
	}
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		log.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	var kibibytes float64
	if _, err := fmt.Sscan(rest, &kibibytes); err != nil {
		log.Fatal(err)
	}
	fmt.Println(kibibytes / 1024)
}
