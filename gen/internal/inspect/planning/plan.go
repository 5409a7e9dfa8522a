package planning

import (
	"fmt"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/signature"
	"example.com/answertable/gen/internal/table"
)

// A Plan is a table whose signature is sound, with all that its code tells of how to solve and write it.
type Plan struct {
	*signature.Checked

	// Refusal tells why the table would be wrong. It stops only a run that needs the table, and the rest of
	// the plan is then unset.
	Refusal config.Problems

	Guards []table.Guard
	// VerifierLooksUp has the IDs of the tables that its verifier may look up.
	VerifierLooksUp []string
	// Registrars are the packages whose start-up writes a variable of the table's, and that its code does
	// not import.
	Registrars []*gotool.Package
	// Word tells where its code has something that may follow the width of a word. It is empty unless the
	// table should be solved again as a 32-bit program, to find out.
	Word          string
	RangesOverMap bool   // the code of its source does, so two reads may agree by chance
	Stamp         *Stamp // nil if its file has none
	Unicode       string // the toolchain's version, if its code uses package unicode
}

// Search is the same for frozen tables that one process can read, with no more of the user's code run than
// for any one of them. They also need the same packages.
func (t *Plan) Search() string {
	start := t.Source.Package.ImportPath
	if t.Source.IsCalled {
		start += " " + t.Settings.Source.Call()
	}
	setup := ""
	if t.Setup != nil {
		setup = t.Setup.ID()
	}
	return fmt.Sprintf("%q %q %q", t.Config.Path, setup, start)
}

// Preparation returns what must run before any of the table's code: its setup, and the start-up of its
// registrars, which have no names.
func (t *Plan) Preparation() []signature.Func {
	var funcs []signature.Func
	if t.Setup != nil {
		funcs = append(funcs, t.Setup.Func)
	}
	for _, p := range t.Registrars {
		funcs = append(funcs, signature.Func{Package: p})
	}
	return funcs
}

// AllFuncs is Funcs with the source of listed keys, and the Preparation.
func (t *Plan) AllFuncs() []signature.Func {
	all := t.Funcs()
	if t.Origin == table.ListedKeys {
		all = append(all, t.Source.Func)
	}
	return append(all, t.Preparation()...)
}

// FitsOneProgram reports whether the rules for imports let one program have all the
// table's code.
func (t *Plan) FitsOneProgram() bool { return signature.Host(t.AllFuncs()) != nil }
