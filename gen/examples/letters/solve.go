//go:build answertable

package letters

import (
	_ "embed"
	"fmt"
	"strings"
	"sync"
	"unicode"
)

//go:embed letters.txt
var ranges string

var listed = sync.OnceValues(func() ([]bool, error) {
	letters := make([]bool, unicode.MaxRune+1)
	for _, line := range strings.Split(ranges, "\n") {
		if strings.HasPrefix(line, "#") {
			continue
		}
		for _, span := range strings.Fields(line) {
			var first, last rune
			if _, err := fmt.Sscanf(span, "%X..%X", &first, &last); err != nil {
				return nil, fmt.Errorf("letters.txt: %q: %w", span, err)
			}
			for r := first; r <= last; r++ {
				letters[r] = true
			}
		}
	}
	return letters, nil
})

// Listed reports whether letters.txt holds r.
func Listed(r rune) (bool, error) {
	letters, err := listed()
	return err == nil && letters[r], err
}
