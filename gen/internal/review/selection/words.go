package selection

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/answertable/gen/internal/table"
)

// This file turns a command's arguments into words, each of which is about one input or field.

// assignment matches the start of a word such as "n=" or "key.Cells[4] =".
var assignment = regexp.MustCompile(`^\s*([\pL_][\pL\d_]*)((?:\.[\pL\d_]+|\[\d+\])*)\s*=`)

// wordsOf takes inputs as a report prints them, in one argument or as a shell splits them.
func wordsOf(t *table.Table, args []string) (words []string) {
	for _, arg := range rejoin(t, args) {
		for _, word := range split(arg) {
			if !mayBeText(t, word) {
				word = respell(t, strings.TrimRight(word, " ,;"))
			}
			words = append(words, word)
		}
	}
	return words
}

// mayBeText reports whether a word may hold the value of a string input, which must stay as it is.
func mayBeText(t *table.Table, word string) bool {
	namesOther := func(in table.Input) bool {
		return in.Type.Kind != table.String && strings.HasPrefix(word, in.Name+"=")
	}
	return t.HasStringInput() && !slices.ContainsFunc(t.Inputs, namesOther)
}

// rejoin puts together the arguments that a space has parted, around an equals sign or inside a list.
func rejoin(t *table.Table, args []string) (joined []string) {
	for _, arg := range args {
		if !t.HasStringInput() {
			arg = strings.TrimSpace(arg)
		}
		last := len(joined) - 1
		switch {
		case last < 0 || mayBeText(t, joined[last]):
			joined = append(joined, arg)
		case strings.HasSuffix(joined[last], "=") || strings.HasPrefix(arg, "=") && !t.HasStringInput():
			joined[last] += arg
		case assignment.MatchString(joined[last]) && goesOn(joined[last], arg):
			joined[last] += " " + arg
		default:
			joined = append(joined, arg)
		}
	}
	return joined
}

// goesOn reports whether an argument belongs to the word before it.
func goesOn(word, arg string) bool {
	return arg == "or" || strings.HasSuffix(word, " or") || strings.HasSuffix(word, ",")
}

// split parts an argument such as `a=1, b="x"` before each name, apart from those inside quotes.
func split(arg string) (words []string) {
	if !assignment.MatchString(arg) {
		return []string{arg}
	}
	start := 0
	for at := 0; at < len(arg); at++ {
		rest := arg[at:]
		quoted, err := strconv.QuotedPrefix(rest)
		isSeparator := strings.HasPrefix(rest, ", ") || strings.HasPrefix(rest, "; ")
		if err == nil {
			at += len(quoted) - 1
		} else if isSeparator && assignment.MatchString(rest[1:]) {
			words = append(words, arg[start:at])
			start = at + len(", ")
		}
	}
	return append(words, arg[start:])
}

// respell takes out the spaces around =, and gives a name its input's letter case where just one input fits.
func respell(t *table.Table, word string) string {
	match := assignment.FindStringSubmatch(word)
	if match == nil {
		return word
	}
	name, path := match[1], match[2]
	isOther := func(in table.Input) bool { return !strings.EqualFold(in.Name, name) }
	isField := slices.ContainsFunc(t.Answer.Fields, func(f table.Field) bool { return f.Name == name })
	fits := slices.DeleteFunc(slices.Clone(t.Inputs), isOther)
	if len(fits) == 1 && !isField {
		name = fits[0].Name
	}
	return name + path + "=" + strings.TrimSpace(word[len(match[0]):])
}
