package selection

import (
	"cmp"
	"regexp"
	"strings"

	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/table"
)

// Changes narrows a comparison to the entries that some arguments select on either side. An argument that is
// only the name of a field selects the changes in that field. It is an error if neither side has the inputs.
func Changes(d *diff.Comparison, args []string) (*diff.Comparison, error) {
	part, err := entriesOf(d, args)
	if err == nil { // so a value comes before a field of the same name
		return part, nil
	}

	var paths [][]string
	var others []string
	for _, arg := range args {
		if path := fieldPath(arg); d.HasField(path) {
			paths = append(paths, path)
		} else {
			others = append(others, arg)
		}
	}
	if paths == nil {
		return nil, err
	}
	wantsOld, wantsNew, err := wantedOnEachSide(d, others)
	if err != nil {
		return nil, err
	}
	return d.OfFields(paths).Within(wantsOld, wantsNew), nil
}

func entriesOf(d *diff.Comparison, args []string) (*diff.Comparison, error) {
	wantsOld, wantsNew, err := wantedOnEachSide(d, args)
	if err != nil {
		return nil, err
	}
	return d.Within(wantsOld, wantsNew), nil
}

// listIndex matches the brackets in a field's name, as in Moves[].To or Moves[2].To.
var listIndex = regexp.MustCompile(`\[\d*\]`)

// fieldPath lists the fields in a name, from the outermost.
func fieldPath(name string) []string {
	name = listIndex.ReplaceAllString(name, "")
	name = strings.TrimPrefix(name, "answer.")
	return strings.Split(strings.TrimPrefix(name, "."), ".")
}

// A test reports whether an entry is wanted.
type test = func(entry int) bool

func wantedOnEachSide(d *diff.Comparison, args []string) (wantsOld, wantsNew test, err error) {
	spelling := cmp.Or(d.New, d.Old)
	wantsOld, oldErr := wantedIn(d.Old, spelling, args)
	wantsNew, newErr := wantedIn(d.New, spelling, args)
	if (d.Old == nil || oldErr != nil) && (d.New == nil || newErr != nil) {
		return nil, nil, cmp.Or(newErr, oldErr)
	}
	return wantsOld, wantsNew, nil
}

// wantedIn returns the test for one side. It wants nothing of a side that is missing, or after an error.
func wantedIn(t, as *table.Table, args []string) (test, error) {
	none := func(int) bool { return false }
	if t == nil {
		return none, nil
	}
	s, err := Parse(t, as, args)
	if err == nil && args != nil {
		err = s.CheckInputs()
	}
	if err != nil {
		return none, err
	}
	return s.Has, nil
}
