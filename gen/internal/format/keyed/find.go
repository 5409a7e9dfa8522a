package keyed

import (
	"strconv"

	"example.com/answertable/gen/internal/format/gocode"
	"example.com/answertable/gen/internal/format/lookup"
)

// locateByFind is the location for a store whose code is a function, which works as a sentence tells.
// declare gets the variables that hold the inputs there.
func locateByFind(w codeWriter, how string, miss code,
	declare func(w codeWriter, keys []code, name code) code,
) lookup.Location {
	does := "returns the number of a key's entry, or -1. " + how
	return w.LocateByFind(does, miss, func(w codeWriter, name code) code {
		return declare(w, keyVariables(w), name)
	})
}

// keyVariables names the inputs in such a function.
func keyVariables(w codeWriter) (keys []code) {
	for input := range w.Inputs {
		keys = append(keys, scopeOf(w, input).Local("key"))
	}
	return keys
}

// scopeOf gives each input its own variables.
func scopeOf(w codeWriter, input int) gocode.Scope {
	if len(w.Inputs) == 1 {
		return w.Scope
	}
	return w.WithSuffix(strconv.Itoa(input))
}
