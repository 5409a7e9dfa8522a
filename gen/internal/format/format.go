package format

import (
	"errors"
	"go/build/constraint"

	"example.com/answertable/gen/internal/format/lookup"
	"example.com/answertable/gen/internal/table"
)

// Options are what a table's files need besides its entries.
type Options struct {
	API      table.API
	Layout   table.Layout
	Optimize table.Optimize
	Doc      string
	Code     table.Name    // the solver, or the source of a frozen table
	Guards   []table.Guard // beside those of enums

	Header   string          // the user's, above ours
	Build    constraint.Expr // nil for none
	Language string          // of the module's go line, as in "go1.21"
	Package  string
	Config   string          // path of the config from the package's directory
	Declared map[string]bool // top-level names, which imports must keep clear of
}

// A File is one of a table's files.
type File struct {
	Name    string
	Content []byte
}

// Written is a table as files.
type Written struct {
	Files     []File // the Go file comes first
	Layout    table.Layout
	Bytes     int              // of data in a program; -1 for files that were kept, as the next two are unknown
	Loads     int              // the most that it takes to reach one number
	Remarks   []string         // on the form of the data, such as "8 symmetries"
	Overflows []table.Overflow // for which a 32-bit build fails
}

// Write returns the files of a table, in the layout that the options ask for. Under auto it
// tries rows if they may be short enough.
func Write(t *table.Table, options Options) (*Written, error) {
	size := t.Size()
	if err := options.Layout.CheckSize(size); err != nil {
		return nil, err
	}
	switch options.Layout {
	case table.Rows:
		if err := checkRows(t); err != nil {
			return nil, err
		}
		return writeRows(t, options, maxRowsText)
	case table.Auto:
		if most := autoRowsText(t, size, options); most > 0 {
			if written, err := writeRows(t, options, most); !errors.Is(err, errRowsTooLong) {
				return written, err
			}
		}
	}
	return writePacked(t, options)
}

func writePacked(t *table.Table, options Options) (*Written, error) {
	d, p := packedDomain(t, options, func(e lookup.Entries, goal table.Optimize) *packed {
		forGoal := options
		forGoal.Optimize = goal
		return newPacked(e, forGoal)
	})
	switch {
	case p != nil:
		return write(t, options, d, p)
	case options.Optimize == table.Speed: // a table is better small than refused
		options.Optimize = table.Balanced
		return writePacked(t, options)
	case options.Layout == table.Embedded:
		return nil, table.ErrTooLarge
	}
	return nil, table.ErrTooLargePacked
}

func writeRows(t *table.Table, options Options, mostText int) (*Written, error) {
	d := domainOfRows(t, options.Optimize)
	return write(t, options, d, newRows(t, d.Entries(), mostText))
}

func write(t *table.Table, options Options, d lookup.Domain, l layout) (*Written, error) {
	enums := enumsOf(t)
	w := newCodeWriter(options, writeHeader(options, enums, d, l), l)
	declareAPI(w, options, d, l)
	overflows := declareAllGuards(w, t, enums, options, l.name())
	files, err := l.files(w, options)
	if err != nil {
		return nil, err
	}
	return &Written{
		Files:     files,
		Layout:    l.name(),
		Bytes:     l.Bytes(),
		Loads:     l.loads(),
		Remarks:   append(l.remarks(), d.Remarks(t)...),
		Overflows: overflows,
	}, nil
}

// declareAllGuards returns the overflows that some of them are for.
func declareAllGuards(w codeWriter, t *table.Table, enums []enum, options Options, l table.Layout) []table.Overflow {
	overflows := t.Overflows()
	declareGuards(w, enums, options.Guards)
	declareShapeGuards(w, l)
	declareOverflowGuards(w, overflows)
	return overflows
}
