package table

import "example.com/answertable/gen/internal/table/naming"

// Outside is what a lookup outside the inputs does.
type Outside string

// The choices.
const (
	OutsidePanic  Outside = "panic"
	OutsideOK     Outside = "ok"
	OutsideError  Outside = "error"
	OutsideSolver Outside = "solver"
	OutsideZero   Outside = "zero"
)

// An API is a table as programs see it.
type API struct {
	Schema
	Origin  Origin
	Outside Outside
	Ranges  Box // nil if only running a source tells its keys
	// HasHoles is for a solver that may give no answer. The table then has keys, which are the inputs that it answers.
	HasHoles bool
	// BoundedByType is for a frozen list with params. Its type or its config tells their ranges, so it has
	// range constants, which no other table with a source has.
	BoundedByType bool
	Ref           bool
	NoCopy        bool // copy = false
}

// HasHolesInRanges reports whether the table's keys are some of the combinations of its Ranges.
func (a API) HasHolesInRanges() bool { return a.HasHoles && a.Origin == Ranges }

// NeedsRows reports whether the answers must be in memory as Go values, as only rows have
// them.
func (a API) NeedsRows() bool { return a.WhyRows() != "" }

// WhyRows returns what needs rows, or "". An array of bytes is a Go value in
// any layout.
func (a API) WhyRows() string {
	switch {
	case a.ByPointer:
		return "copy = false, and the pointer in the answer's type"
	case a.SharesMemory():
		return "copy = false"
	case a.Ref && !a.Answer.IsByteArray():
		return "ref"
	}
	return ""
}

// SharesMemory reports whether a caller could change the table through an answer.
func (a API) SharesMemory() bool { return a.NoCopy && (a.ByPointer || a.Answer.HasSlices()) }

// A Role is the purpose of a declaration.
type Role int

// The roles.
const (
	MinRole Role = iota
	MaxRole
	ErrRole
	LookupRole
	BytesRole
	RefRole
	LenRole
	AtRole
	CountRole
	AllRole
)

// IsBound reports whether the role is that of a range constant.
func (r Role) IsBound() bool { return r == MinRole || r == MaxRole }

// A Declaration is a name that a table's file has for programs to use.
type Declaration struct {
	Role  Role
	Name  string
	Input int // for MinRole and MaxRole
}

// NameOf returns the name of the declaration with a role, or "" if there is none.
func (a API) NameOf(role Role) string {
	for _, d := range a.Declarations() {
		if d.Role == role {
			return d.Name
		}
	}
	return ""
}

// Bound is the value of a constant with MinRole or MaxRole.
func (d Declaration) Bound(domain Domain) uint64 {
	r := domain.Range(d.Input)
	if d.Role == MinRole {
		return r.Min
	}
	return r.Max
}

// Declarations lists them in the order of the file.
func (a API) Declarations() []Declaration {
	var list []Declaration
	add := func(wanted bool, role Role, name string) {
		if wanted {
			list = append(list, Declaration{Role: role, Name: name})
		}
	}
	for i, in := range a.Inputs {
		if in.Type.Kind.IsInteger() && (a.Origin == Ranges || a.BoundedByType) {
			list = append(list,
				Declaration{Role: MinRole, Name: naming.Min(a.Name, in.Name), Input: i},
				Declaration{Role: MaxRole, Name: naming.Max(a.Name, in.Name), Input: i})
		}
	}
	add(a.Outside == OutsideError, ErrRole, naming.Err(a.Name))
	add(true, LookupRole, a.Name)
	add(len(a.Inputs) == 1 && a.Inputs[0].Type.Kind == String, BytesRole, a.Name+naming.Bytes)
	add(a.Ref, RefRole, a.Name+naming.Ref)
	isList := a.Answer != nil && a.Answer.Kind.IsList() && !a.ByPointer
	add(isList, LenRole, a.Name+naming.Len)
	add(isList, AtRole, a.Name+naming.At)
	add(a.Origin.HasSource() || a.HasHoles, CountRole, a.Name+naming.Count)
	add(a.Origin.HasSource() || a.HasHoles, AllRole, a.Name+naming.All)
	return list
}
