package lookup

import "example.com/answertable/gen/internal/format/gocode"

// A Location is the code that leads to an entry.
type Location struct {
	Statements  code
	Entry       gocode.Operand // its number, after those
	AlwaysFound bool
}

const missIfOutside = `
if $outside {
	$miss
}`

// MissIf runs miss if any of the conditions holds. It is nil if there are none.
func (w Writer) MissIf(conditions []code, miss code) gocode.Code {
	if len(conditions) == 0 {
		return nil
	}
	return w.Fill(missIfOutside, holes{"outside": gocode.Join("||", conditions...), "miss": miss})
}

const entryByCall = `
$entry := $call
if $entry < 0 {
	$miss
}`

// LocateByCall is the location for a call that returns an entry's number, or -1.
func (w Writer) LocateByCall(call, miss code) Location {
	entry := w.Local("entry")
	statements := w.Fill(entryByCall, holes{"entry": entry, "call": call, "miss": miss})
	return Location{Statements: statements, Entry: gocode.Variable(entry)}
}
