// Package suggest finds what a misspelt name was meant to be.
package suggest

import "strings"

// Closest returns the candidate that name is most likely a misspelling of, or
// "" if none is close.
func Closest(name string, candidates []string) string {
	typed := []rune(strings.ToLower(name))
	// A close name has a mistake in one of three letters at most.
	mostMistakes := max(1, (len(typed)+1)/3)
	best := ""
	bestDistance := mostMistakes + 1
	for _, candidate := range candidates {
		meant := []rune(strings.ToLower(candidate))
		if gap := len(typed) - len(meant); gap >= bestDistance || -gap >= bestDistance {
			continue
		}
		if d := distance(typed, meant); d < bestDistance {
			best, bestDistance = candidate, d
		}
	}
	return best
}

// Remedy ends a message about an unknown name: with a question where a
// candidate is close, and otherwise with the candidates themselves.
func Remedy(name string, candidates []string) string {
	const most = 12
	switch closest := Closest(name, candidates); {
	case closest != "":
		return `did you mean "` + closest + `"?`
	case len(candidates) == 0:
		return "there are none to choose from"
	case len(candidates) > most:
		return "choose from " + strings.Join(candidates[:most], ", ") + ", ..."
	default:
		return "choose from " + strings.Join(candidates, ", ")
	}
}

// distance counts insertions, deletions, replacements and swaps of neighbours.
func distance(a, b []rune) int {
	older, previous, current := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range current {
		current[j] = j
	}
	for i := range a {
		older, previous, current = previous, current, older
		current[0] = i + 1
		for j := range b {
			replace := previous[j]
			if a[i] != b[j] {
				replace++
			}
			current[j+1] = min(replace, previous[j+1]+1, current[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				current[j+1] = min(current[j+1], older[j-1]+1)
			}
		}
	}
	return current[len(b)]
}
