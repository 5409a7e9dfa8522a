package cli

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/config/suggest"
	"example.com/answertable/gen/internal/review/report"
	"example.com/answertable/gen/internal/table"
)

// findEntry returns the entry that show's arguments select.
func findEntry(t *table.Table, args []string) (int, error) {
	spellings, err := assignInputs(t, args)
	if err != nil {
		return 0, err
	}
	key := make(table.Key, len(t.Inputs))
	for i, in := range t.Inputs {
		if key[i], err = in.Type.ParseInput(spellings[i]); err != nil {
			return 0, fmt.Errorf("input %s: %w; the table has %s", in.Name, err, describe(t))
		}
		if r, whole := t.Domain.Range(i); whole && !r.Contains(key[i].Word) {
			return 0, fmt.Errorf("%s=%s is out of range; the table has %s", in.Name, spellings[i], describe(t))
		}
	}
	if entry, ok := t.Domain.Find(key); ok {
		return entry, nil
	}
	for entry, folded := 0, key.Folded(); t.IgnoreCase && entry < t.Domain.Len(); entry++ {
		if slices.Equal(t.Domain.Key(entry, nil).Folded(), folded) {
			return entry, nil
		}
	}
	return 0, fmt.Errorf("%s is not one of its keys; give no inputs to list them", t.Label(key))
}

// describe tells which inputs a table takes.
func describe(t *table.Table) string {
	if len(t.Inputs) == 0 {
		return "no inputs"
	}
	if _, whole := t.Domain.Range(0); whole {
		return t.Domain.Describe(t.Inputs)
	}
	var inputs []string
	for _, in := range t.Inputs {
		inputs = append(inputs, in.Name+" "+in.Type.String())
	}
	return strings.Join(inputs, ", ")
}

// assignInputs gives named arguments to their inputs, and the others, in order, to
// the inputs that are left.
func assignInputs(t *table.Table, args []string) ([]string, error) {
	if len(args) != len(t.Inputs) {
		return nil, fmt.Errorf("got %s; give none, or one for each of %s", report.Count(len(args), "input", "inputs"), describe(t))
	}
	names, hasText := make([]string, len(t.Inputs)), false
	for i, in := range t.Inputs {
		names[i], hasText = in.Name, hasText || in.Type.Kind == table.String
	}
	named := map[string]string{}
	var unnamed []string
	for _, arg := range args {
		arg = strings.TrimPrefix(arg, notAFlag)
		name, value, hasName := strings.Cut(arg, "=")
		_, repeated := named[name]
		switch known := slices.Contains(names, name); {
		case !hasName || !token.IsIdentifier(name) || !known && hasText: // such as '=', or the string a=b
			unnamed = append(unnamed, arg)
		case !known:
			return nil, fmt.Errorf("there is no input %q; %s", name, suggest.Remedy(name, names))
		case repeated:
			return nil, fmt.Errorf("input %s is given twice; give each once", name)
		default:
			named[name] = value
		}
	}
	spellings := make([]string, len(names))
	for i, name := range names {
		var ok bool
		if spellings[i], ok = named[name]; !ok {
			spellings[i], unnamed = unnamed[0], unnamed[1:]
		}
	}
	return spellings, nil
}
