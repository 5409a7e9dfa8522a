package header

import (
	"bytes"
	"errors"
	"fmt"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/answertable/gen/internal/table"
)

// ErrNewer marks a file that is sound, but from a later release.
var ErrNewer = errors.New("upgrade answertable to read it")

// Read returns the table that a generated file describes, with no data in its
// columns. Those of a packed table have their counts and widths, unchecked.
func Read(src []byte) (*table.Table, error) {
	r := reader{rest: src, types: newTypeReader()}
	r.next() // the first line
	r.next()
	if r.line == "//" {
		r.next()
	}
	t := &table.Table{}
	for _, step := range []func(*table.Table) error{r.identity, r.definitions, r.schema, r.columns} {
		if err := step(t); err != nil {
			return nil, err
		}
	}
	if r.line != "" {
		return nil, fmt.Errorf("unexpected header line %.60q", r.line)
	}
	return t, nil
}

type reader struct {
	line  string
	rest  []byte
	types *typeReader
}

func (r *reader) next() {
	var line []byte
	line, r.rest, _ = bytes.Cut(r.rest, []byte("\n"))
	r.line = strings.TrimSpace(string(line))
}

// take consumes the current line if it has that key.
func (r *reader) take(key string) (value string, ok bool) {
	if value, ok = strings.CutPrefix(r.line, "// "+key+": "); !ok {
		return "", false
	}
	r.next()
	return value, true
}

func malformed(key string) error {
	return fmt.Errorf("the header's %s line is missing or malformed", key)
}

func (r *reader) identity(t *table.Table) error {
	value, _ := r.take("format")
	switch format, _ := strconv.Atoi(value); {
	case format > Format:
		return fmt.Errorf("it is in format %d, and this release reads up to format %d; %w", format, Format, ErrNewer)
	case format < 1:
		return malformed("format")
	}
	if _, ok := r.take("config"); !ok {
		return malformed("config")
	}
	if t.Name, _ = r.take("table"); !token.IsIdentifier(t.Name) {
		return malformed("table")
	}
	return nil
}

func (r *reader) definitions(*table.Table) error {
	for {
		if value, ok := r.take("import"); ok {
			qualifier, quoted, _ := strings.Cut(value, " ")
			path, err := strconv.Unquote(quoted)
			if err != nil {
				return malformed("import")
			}
			r.types.imports[qualifier] = path
		} else if value, ok := r.take("type"); !ok {
			return nil
		} else if err := r.types.define(value); err != nil {
			return err
		}
	}
}

func (r *reader) schema(t *table.Table) (err error) {
	for value, ok := r.take("input"); ok; value, ok = r.take("input") {
		input, err := r.input(value)
		if err != nil {
			return err
		}
		t.Inputs = append(t.Inputs, input)
	}
	if len(t.Inputs) < 1 || len(t.Inputs) > table.MaxInputs {
		return malformed("input")
	}
	if err := t.Inputs.CheckSize(); err != nil {
		return err
	}
	answer, ok := r.take("answer")
	if !ok {
		return malformed("answer")
	}
	if t.Answer, err = r.types.parse(answer); err != nil {
		return err
	}
	status, _ := r.take("status")
	if t.Status = table.Status(status); !slices.Contains([]table.Status{table.NoStatus, table.BoolStatus, table.ErrorStatus}, t.Status) {
		return malformed("status")
	}
	layout, _ := r.take("layout")
	if t.Layout = table.Layout(layout); t.Layout != table.Rows && t.Layout != table.Packed {
		return malformed("layout")
	}
	t.Answers = table.NewColumn(t.Answer)
	return nil
}

var inputLine = regexp.MustCompile(`^(\S+) (.+) (-?\w+)\.\.(-?\w+)$`)

func (r *reader) input(value string) (in table.Input, err error) {
	match := inputLine.FindStringSubmatch(value)
	if match == nil || !token.IsIdentifier(match[1]) {
		return in, malformed("input")
	}
	in.Name = match[1]
	if in.Type, err = r.types.parse(match[2]); err != nil {
		return in, err
	}
	kind := in.Type.Kind
	if kind != table.Bool && !kind.IsInteger() {
		return in, malformed("input")
	}
	var minErr, maxErr error
	in.Min, minErr = kind.Parse(match[3])
	in.Max, maxErr = kind.Parse(match[4])
	if minErr != nil || maxErr != nil || kind.Less(in.Max, in.Min) {
		return in, malformed("input")
	}
	return in, nil
}

// Nine digits keep every number within an int on any target.
var columnLine = regexp.MustCompile(`^(\S+) count=(\d{1,9}) width=(\d{1,2})(?: base=(-?\w+))?(?: block=([1-9]\d{0,6}) index=(\d{1,2}))?$`)

func (r *reader) columns(t *table.Table) error {
	if t.Layout != table.Packed {
		return nil
	}
	for _, part := range t.Answers.Parts() {
		value, _ := r.take("column")
		match := columnLine.FindStringSubmatch(value)
		if match == nil || match[1] != part.Path {
			return malformed("column " + part.Path)
		}
		number := func(group int) int {
			n, _ := strconv.Atoi(match[group])
			return n
		}
		*part.Ints = table.Ints{Count: number(2), Width: number(3), Block: number(5)}
		if match[4] != "" {
			var err error
			if part.Base, err = part.Kind.Stored().Parse(match[4]); err != nil {
				return fmt.Errorf("the base of column %s: %w", part.Path, err)
			}
		}
		if part.Block > 0 {
			part.Index = &table.Ints{Count: (part.Count + part.Block - 1) / part.Block, Width: number(6)}
		}
	}
	return nil
}
