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

// LocateByFind is LocateByCall for a helper function of the inputs. Its comment says what it does, and declare
// writes it.
func (w Writer) LocateByFind(does string, miss code, declare func(w Writer, name code) code) Location {
	find := w.HelperFunc("find", func(w Writer, name code) code {
		return w.Documented("find", does, declare(w, name))
	})
	return w.LocateByCall(gocode.Call(find, w.Params()...), miss)
}
