package generate

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/git"
	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/planning"
	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// warningsFor tells how a table may go wrong once it has left the generator, where only
// the user can know.
func warningsFor(t *planning.Plan, g *Generated) []string {
	var warnings []string
	for _, o := range g.Overflows {
		warnings = append(warnings, fmt.Sprintf("%s reaches %s, which does not fit %s on a 32-bit target, "+
			"so such builds will fail; use a 64-bit type to support them", o.Where, o.Kind.Format(o.Word), o.Kind))
	}
	if !t.FitsOneProgram() {
		warnings = append(warnings, fmt.Sprintf("no program can import both %s and %s, so the keys are listed "+
			"without the solver's init functions; move one next to the other", t.Source, t.Solver))
	}
	if key := unfoldedKey(g.Table); key != nil {
		warnings = append(warnings, fmt.Sprintf("ignore_case covers only A to Z, so %.200s is not found in every "+
			"letter case; add its other spellings as keys, or remove ignore_case, "+
			"and call strings.ToLower on the keys and before each lookup", g.Label(key)))
	}
	for _, file := range g.Files {
		if len(file.Content) > hostLimit {
			warnings = append(warnings, fmt.Sprintf("%s is over 100 MiB, which hosts such as GitHub refuse; %s",
				file.Name, howToShrink(t, g)))
		}
	}
	return warnings
}

// hostLimit is the size of the largest file that GitHub takes.
const hostLimit = 100 << 20

func howToShrink(t *planning.Plan, g *Generated) string {
	switch {
	case g.Layout != table.Embedded && !t.NeedsRows():
		return `set layout = "embedded"`
	case g.Layout == table.Embedded && t.Settings.Optimize != table.Smallest:
		return `try optimize = "size", or split the table`
	}
	return "split the table, or have git ignore its files and generate them in each build"
}

// unfoldedKey returns a key that ignore_case would miss once its letters beyond ASCII are
// in the other case, or nil.
func unfoldedKey(t *table.Table) table.Key {
	if !t.IgnoreCase {
		return nil
	}
	var affected []table.Key
	spellings := map[string]bool{} // that those keys match
	for entry := range t.Entries() {
		key := t.Domain.Key(entry, nil)
		if !slices.Equal(key, inOtherCase(key)) {
			affected = append(affected, key)
			spellings[t.Label(key.Folded())] = true
		}
	}
	for _, key := range affected {
		if !spellings[t.Label(inOtherCase(key).Folded())] {
			return key
		}
	}
	return nil
}

// inOtherCase swaps the case of a key's letters beyond ASCII.
func inOtherCase(key table.Key) table.Key {
	swap := func(r rune) rune {
		switch {
		case r <= unicode.MaxASCII:
			return r
		case unicode.IsUpper(r):
			return unicode.ToLower(r)
		}
		return unicode.ToUpper(r)
	}
	swapped := slices.Clone(key)
	for i, value := range key {
		if utf8.ValidString(value.Text) {
			swapped[i].Text = strings.Map(swap, value.Text)
		}
	}
	return swapped
}

// gitWarnings tells what git would do to a table's data file that a clone cannot undo.
func gitWarnings(t *planning.Plan, g *Generated) []string {
	if g.Layout != table.Embedded {
		return nil
	}
	repository, err := git.Open(gotool.NearestExisting(t.Config.Output))
	if err != nil {
		return nil // there is no git, or no work tree
	}
	path := filepath.Join(t.Config.Output, naming.DataFile(t.Name))
	var warnings []string
	attributes := repository.Conversions(path)
	if attributes != nil {
		warnings = append(warnings, fmt.Sprintf("git would convert %s, which ruins it in a clone; "+
			"add this line at the end of .gitattributes: *%s -%s",
			config.ShortPath(path), naming.DataSuffix, strings.Join(attributes, " -")))
	}
	if repository.HoldsConverted(path, g.Files[1].Content) {
		warnings = append(warnings, fmt.Sprintf("git holds %s with its line ends converted, which ruins it in a "+
			"clone; once .gitattributes has -text for it, run this and commit: git add --renormalize %[1]s",
			config.ShortPath(path)))
	}
	// Where the Go file is ignored too, each clone generates both.
	if repository.Ignores(path) && !repository.Ignores(goFilePath(t.Config, t.Name)) {
		warnings = append(warnings, fmt.Sprintf("git would leave out %s, so no clone could build; "+
			"add this line at the end of .gitignore: !*%s", config.ShortPath(path), naming.DataSuffix))
	}
	return warnings
}
