package selection

import (
	"fmt"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/config/suggest"
	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/review/report"
	"example.com/answertable/gen/internal/table"
)

// Parse reads the arguments that select entries of t. Its boards have the characters of the table as, which
// is t itself or the version that a report spells it by.
func Parse(t, as *table.Table, args []string) (*Selection, error) {
	if t.HasStringInput() { // a string such as "answer=7" is a key, if the table has that
		if s, err := parseInputs(t, as, args); err == nil && s.isOneEntry() {
			return s, nil
		}
	}

	var ofInputs []string
	var leaves, answers []part
	for _, word := range wordsOf(t, args) {
		name, text, hasName := strings.Cut(word, "=")
		if !hasName || slices.ContainsFunc(t.Inputs, func(in table.Input) bool { return in.Name == name }) {
			ofInputs = append(ofInputs, word)
			continue
		}
		values, into := leafNamed(t, name), &leaves
		if values == nil {
			var err error
			values, err = answerNamed(t, name)
			if err != nil {
				return nil, err
			}
			into = &answers
		}
		if values == nil {
			ofInputs = append(ofInputs, word)
			continue
		}
		c, err := parseChoice(values.Type, values.Type, text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		*into = append(*into, part{choice: c, values: values})
	}

	s, err := parseInputs(t, as, ofInputs)
	if err != nil {
		return nil, err
	}
	s.leaves = leaves
	s.answers = answers
	return s, nil
}

// leafNamed returns the values of a leaf of a whole key, such as key.Cells[4]. It is nil for any other name.
func leafNamed(t *table.Table, name string) *table.Values {
	for i, in := range t.Inputs {
		if !in.Type.IsWhole() {
			continue
		}
		for n, leaf := range in.Type.Leaves() {
			if in.Name+leaf.Path() == name {
				return &table.Values{Type: leaf.Type, Words: table.LeafColumns(t.Domain.Listed()[i : i+1])[n]}
			}
		}
	}
	return nil
}

// answerNamed returns the values for answer, answer.Field or Field. It is nil for any other name.
func answerNamed(t *table.Table, name string) (*table.Values, error) {
	path, isOfAnswer := strings.CutPrefix(name+".", "answer.")
	values := t.Answers
	for step := range strings.SplitSeq(strings.TrimSuffix(path, "."), ".") {
		var names []string
		for _, field := range values.Type.Fields {
			names = append(names, field.Name)
		}
		switch i := slices.Index(names, step); {
		case i >= 0:
			values = values.Fields[i]
		case !isOfAnswer:
			return nil, nil
		case path != "":
			return nil, fmt.Errorf("the answer has no field %q; %s", step, suggest.Remedy(step, names))
		}
	}
	typ := values.Type
	if !typ.Kind.IsWord() && typ.Kind != table.String && !typ.CanBeWholeKey() {
		return nil, fmt.Errorf("%s is a %.80s; select by a field that is a number, a bool or a string", name, typ)
	}
	return values, nil
}

func parseInputs(t, as *table.Table, words []string) (*Selection, error) {
	spellings, err := assignInputs(t, words)
	if err != nil {
		return nil, err
	}
	s := &Selection{table: t, spellings: spellings}
	for i, in := range t.Inputs {
		spelling := in.Type
		if len(as.Inputs) == len(t.Inputs) && diff.AreAlike(in.Type, as.Inputs[i].Type) {
			spelling = as.Inputs[i].Type
		}
		c, err := parseChoice(in.Type, spelling, spellings[i])
		if err != nil {
			return nil, fmt.Errorf("input %s: %w; the table has %s", in.Name, err, describe(t))
		}
		s.inputs = append(s.inputs, c)
	}
	return s, nil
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
		case !hasName || !assignment.MatchString(arg) || !known && t.HasStringInput(): // such as '=', or the string a=b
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
