package table

// An Origin is the kind of a table: where its keys and its answers come from.
type Origin int

// The origins.
const (
	Ranges      Origin = iota // a solver, called on every combination of some ranges
	ListedKeys                // a solver, called on the keys that a source lists
	FrozenMap                 // a source that is a map
	FrozenList                // a source that is a slice or an array
	FrozenSpans               // a source that is a slice or an array of ranges
)

// HasSource reports whether the user's code gives the keys.
func (o Origin) HasSource() bool { return o != Ranges }

// IsFrozen reports whether the source gives the answers too, so that there is no solver.
func (o Origin) IsFrozen() bool { return o == FrozenMap || o.IsList() }

// IsList reports whether the source gives the answers, and is a slice or an array.
func (o Origin) IsList() bool { return o == FrozenList || o == FrozenSpans }
