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

// respell takes out the spaces around =, even between arguments, and gives a name its input's
// letter case where just one input fits.
func respell(t *table.Table, args []string) []string {
	var joined []string
	for _, arg := range args {
		arg = strings.TrimSpace(arg)
		if last := len(joined) - 1; last >= 0 && (strings.HasSuffix(joined[last], "=") || strings.HasPrefix(arg, "=")) {
			joined[last] += arg
		} else {
			joined = append(joined, arg)
		}
	}
	for i, arg := range joined {
		name, value, hasName := strings.Cut(arg, "=")
		name = strings.TrimSpace(name)
		if !hasName || !token.IsIdentifier(name) {
			continue
		}
		isOther := func(in table.Input) bool { return !strings.EqualFold(in.Name, name) }
		isField := slices.ContainsFunc(t.Answer.Fields, func(f table.Field) bool { return f.Name == name })
		if fits := slices.DeleteFunc(slices.Clone(t.Inputs), isOther); len(fits) == 1 && !isField {
			name = fits[0].Name
		}
		joined[i] = name + "=" + strings.TrimSpace(value)
	}
	return joined
}

// assignInputs gives named arguments to their inputs, and the others, in order, to
// the inputs that are left. If all have names, those are *.
func assignInputs(t *table.Table, args []string) ([]string, error) {
	names := make([]string, len(t.Inputs))
	for i, in := range t.Inputs {
		names[i] = in.Name
	}
	named := map[string]string{}
	var unnamed []string
	for _, arg := range args {
		name, value, hasName := strings.Cut(arg, "=")
		_, repeated := named[name]
		switch known := slices.Contains(names, name); {
		case !hasName || !token.IsIdentifier(name) || !known && t.HasStringInput(): // such as '=', or the string a=b
			unnamed = append(unnamed, arg)
		case !known:
			return nil, fmt.Errorf("there is no input %q; %s", name, suggest.Remedy(name, names))
		case repeated:
			return nil, fmt.Errorf("input %s is given twice; give each once", name)
		default:
			named[name] = value
		}
	}
	if unnamed == nil {
		unnamed = slices.Repeat([]string{"*"}, len(names)-len(named))
	}
	if len(named)+len(unnamed) != len(names) {
		return nil, fmt.Errorf("got %s; give names, or one for each of %s",
			report.Count(len(args), "input", "inputs"), describe(t))
	}
	spellings := make([]string, len(names))
	for i, name := range names {
		if value, ok := named[name]; ok {
			spellings[i] = value
			continue
		}
		spellings[i] = unnamed[0]
		unnamed = unnamed[1:]
	}
	return spellings, nil
}
