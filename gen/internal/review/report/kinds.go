package report

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/answertable/gen/internal/review/diff"
	"example.com/answertable/gen/internal/review/summary"
	"example.com/answertable/gen/internal/table"
)

// kindWidth keeps a kind's lines within 120 characters, after their indent.
const kindWidth = 116

// A locator writes the lines that tell each kind of change in a table, and where it lies.
type locator struct {
	*diff.Comparison
	limit   int
	atlases map[*table.Table]*summary.Atlas
}

// lines reads like "20 rose, all with m=7, by up to 3, at T(n=1, m=7): 11 -> 14". What does not fit has a second line.
func (l locator) lines(k *summary.Kind) []string {
	t := l.New
	if k.Class == summary.Removed {
		t = l.Old
	}
	head := summary.Thousands(k.Count) + " " + l.verb(k)
	if k.Count > 1 {
		head += l.where(t, k, kindWidth-utf8.RuneCountInString(head))
	}
	example := l.example(t, k)
	if line := head + ", " + example; utf8.RuneCountInString(line) <= kindWidth {
		return []string{line}
	}
	return []string{head, "  " + example}
}

func (l locator) verb(k *summary.Kind) string {
	switch k.Class {
	case summary.Pair:
		return "went from " + l.Old.SpellValue(k.Old) + " to " + l.New.SpellValue(k.New)
	case summary.Became:
		return "became " + l.New.SpellValue(k.New)
	case summary.Was:
		return "ceased to be " + l.Old.SpellValue(k.Old)
	case summary.Other:
		if k.New.Kind().IsWord() {
			return "changed otherwise"
		}
		return "changed"
	}
	return map[summary.Class]string{
		summary.Rose: "rose", summary.Fell: "fell", summary.Resized: "changed in length",
		summary.Added: "added", summary.Removed: "removed",
	}[k.Class]
}

func (l locator) example(t *table.Table, k *summary.Kind) string {
	subject := subjectAt(l.Comparison, t, k.Entry, l.limit)
	lead := "first "
	if k.Count == 1 {
		lead = "at "
	}
	if k.Class == summary.Added || k.Class == summary.Removed {
		return lead + subject
	}
	before, after := abridge(l.Old.SpellValue(k.Old), l.New.SpellValue(k.New), DefaultLimit)
	switch {
	case k.Class == summary.Pair:
		return lead + subject
	case k.Class != summary.Rose && k.Class != summary.Fell:
	case k.Count == 1:
		lead = "by " + spellStep(k.Old, k.New) + ", at "
	default:
		lead = "by up to " + spellStep(k.Old, k.New) + ", at "
	}
	return lead + subject + ": " + before + " -> " + after
}

// spellStep is the distance between two numbers: exact for integers, and else to three digits.
func spellStep(a, b table.Value) string {
	if a.Kind().IsFloat() || b.Kind().IsFloat() {
		return strconv.FormatFloat(math.Abs(summary.Number(a)-summary.Number(b)), 'g', 3, 64)
	}
	distance := new(big.Int).Sub(a.Kind().Number(a.Word()), b.Kind().Number(b.Word()))
	return summary.WithCommas(distance.Abs(distance).String())
}

// where reads like ", all with m=B1 or B3; rank=1..2", with as many bounds as have room.
func (l locator) where(t *table.Table, k *summary.Kind, room int) string {
	if l.atlases[t] == nil {
		l.atlases[t] = summary.NewAtlas(t)
	}
	bounds, standout := l.atlases[t].Where(k)
	if standout != nil {
		value := l.spellOn(t, standout.Axis, standout.Word)
		return fmt.Sprintf(", %d%% with %s=%s", standout.Percent, standout.Name, value)
	}
	text := ""
	for _, b := range bounds {
		longer := cmp.Or(text, ", all with ")
		if text != "" {
			longer += "; "
		}
		longer += l.spellBound(t, b)
		if utf8.RuneCountInString(longer) <= room {
			text = longer
		}
	}
	return text
}

func (l locator) spellBound(t *table.Table, b summary.Bound) string {
	if b.Runs == nil {
		kept, all := summary.Thousands(int(b.Kept)), summary.Thousands(int(b.Of))
		return fmt.Sprintf("%s in %s of its %s values", b.Name, kept, all)
	}
	var items []string
	for _, run := range b.Runs {
		first, last := l.spellOn(t, b.Axis, run.Min), l.spellOn(t, b.Axis, run.Max)
		switch {
		case run.Min == run.Max:
			items = append(items, first)
		case run.Min+1 == run.Max && b.Type.Constants() != nil:
			items = append(items, first, last)
		default:
			items = append(items, first+".."+last)
		}
	}
	last := len(items) - 1
	if last == 0 {
		return b.Name + "=" + items[0]
	}
	return b.Name + "=" + strings.Join(items[:last], ", ") + " or " + items[last]
}

// spellOn spells a value of an axis.
func (l locator) spellOn(t *table.Table, a *summary.Axis, word uint64) string {
	if a.Input >= 0 && a.Type == t.Inputs[a.Input].Type {
		return spellInput(l.Comparison, t, a.Input, table.Scalar{Word: word}, l.limit)
	}
	return t.SpellScalar(a.Type, table.Scalar{Word: word})
}

// kindLines has the entries that were added and removed, and then the kinds of each field.
func kindLines(d *diff.Comparison, changes []*summary.Change, limit int) (lines []string) {
	if d.Status() != diff.Changed {
		return nil
	}
	l := locator{Comparison: d, limit: limit, atlases: map[*table.Table]*summary.Atlas{}}
	for _, status := range []diff.Status{diff.Added, diff.Removed} {
		if k := summary.KindOf(d, status); k != nil {
			lines = append(lines, l.lines(k)...)
		}
	}
	changes = slices.DeleteFunc(slices.Clone(changes), func(c *summary.Change) bool { return c.Moved() == 0 })
	for i, c := range changes {
		if limit > 0 && len(lines) >= maxSummaryLines {
			return append(lines, moreFields(len(changes)-i))
		}
		var own []string
		for _, k := range c.Kinds {
			own = append(own, l.lines(k)...)
		}
		lines = append(lines, titled(c.Path, "", own)...)
	}
	return lines
}
