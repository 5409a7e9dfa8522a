package report

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/review/chart"
	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/review/summary"
	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// An omission is what a page does not draw, with a command that has it.
type omission struct{ Text, Command string }

// A showCommand is what it takes to suggest a show of a table.
type showCommand struct {
	*table.Table
	name  string // of the table, or its file's path
	entry int    // whose inputs are worth a look
}

// commandFor is about the newer table, and its first changed entry.
func commandFor(d *diff.Comparison) showCommand {
	c := showCommand{Table: cmp.Or(d.New, d.Old), name: d.Name}
	if d.Dir != "" {
		c.name = path.Join(d.Dir, naming.File(d.Name))
	}
	for e := range d.Entries(diff.Changed) {
		c.entry = e.Number
		break
	}
	return c
}

func (c showCommand) with(args ...string) string {
	return ShellLine("answertable show "+ShellWord(c.name), args...)
}

// omissions names the fields that have only their counts drawn, and those that have nothing.
func (c showCommand) omissions(view chart.View, undrawn, leftOut []*summary.Change) (all []omission) {
	var commands []string
	names := map[string][]string{} // by command
	for _, f := range undrawn {
		if !view.HasAxisFor(f.Path) { // so its counts are all that there is
			continue
		}
		command := c.drawing(view, f)
		if names[command] == nil {
			commands = append(commands, command)
		}
		names[command] = append(names[command], fieldName(f.Path))
	}
	for _, command := range commands {
		fields := someNames(names[command])
		text := "Not drawn over the inputs, which are too many or are not numbers: " + fields + ". This draws a slice:"
		if command == "" {
			command = c.with("--format", "csv")
			text = "Not drawn over the inputs, since only numbers can be plotted against numbers: " + fields +
				". This lists every entry:"
		}
		all = append(all, omission{Text: text, Command: command})
	}
	if leftOut != nil {
		var fields []string
		for _, f := range leftOut {
			fields = append(fields, fieldName(f.Path))
		}
		text := "Not drawn, for lack of room: " + someNames(fields) + ". This lists every field:"
		all = append(all, omission{Text: text, Command: c.with("--format", "csv")})
	}
	return all
}

// drawing returns a command that draws a field over the last inputs that can be axes, or "".
func (c showCommand) drawing(view chart.View, f *summary.Change) string {
	room, ok := view.AxesLeftBy(f.Path)
	if !ok || c.Domain.Len() == 0 {
		return ""
	}
	hasAxis := room < chart.MaxAxes
	key := c.Domain.Key(c.entry, nil)
	args := make([]string, len(key))
	for i, in := range slices.Backward(c.Inputs) {
		args[i] = in.Name + "=" + c.SpellScalar(in.Type, key[i])
		if room > 0 && in.Type.Kind.IsDiscrete() && view.IsFree(i) {
			args[i] = in.Name + "=*"
			hasAxis = true
			room--
		}
	}
	if !hasAxis {
		return ""
	}
	return c.with(append(args, "--format", "html")...)
}

// someNames lists the first names, and counts the rest.
func someNames(names []string) string {
	const most = 30
	list := strings.Join(names[:min(len(names), most)], ", ")
	if len(names) > most {
		list += " and " + Count(len(names)-most, "more", "more")
	}
	return list
}
