package solve

import (
	"fmt"

	"example.com/answertable/gen/internal/table"
)

// differenceOf describes an entry that two versions of a table disagree on, or is empty. here and there tell where
// t and other are from. Listed keys have no answers.
func differenceOf(t, other *table.Table, here, there string) string {
	t, other = table.CutAlike(t, other)
	if example := firstDifference(t, other, here, there); example != "" || other.Domain.Len() == t.Domain.Len() {
		return example
	}
	return firstDifference(other, t, there, here)
}

// firstDifference is differenceOf among the entries of t.
func firstDifference(t, other *table.Table, here, there string) string {
	var key table.Key
	for entry := range t.Entries() {
		key = t.Domain.Key(entry, key)
		match, ok := other.Domain.Find(key)
		if !ok {
			return fmt.Sprintf("%s, which only %s has", spellEntry(t, entry), here)
		}
		if t.Answers != nil && !t.At(entry).Equal(other.At(match)) {
			return spellBoth(t, entry, other.At(match), here, there)
		}
	}
	return ""
}

// spellBoth names an entry, with its answer and another.
func spellBoth(t *table.Table, entry int, other table.Value, here, there string) string {
	return fmt.Sprintf("%s, which is %.200s in %s and %.200s in %s",
		spellEntry(t, entry), t.SpellValue(t.At(entry)), here, t.SpellValue(other), there)
}

func spellEntry(t *table.Table, entry int) string {
	if t.HasStringInput() { // which may be of any length, while a board needs its last cells
		return fmt.Sprintf("%.200s", t.Call(entry))
	}
	return t.Call(entry)
}
