// Package stamp hashes the code behind a table's answers, and then those answers. A file with the
// stamp of today's code is known to be fresh, with nothing run.
//
// The hash is the same on every machine, and survives edits that cannot change an answer: to comments,
// to line ends, to the order of functions, and to what nothing in it names. When in doubt, a thing is in.
package stamp

import (
	"context"
	"crypto/sha256"
	"fmt"
	"go/token"
	"slices"

	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/reach"
	"example.com/answertable/gen/internal/inspect/usercode"
	"example.com/answertable/gen/internal/table"
)

// Code is the hash of all that decides a table's answers, apart from the answers of other tables.
type Code [sha256.Size]byte

// With returns the stamp of some answers that the code gave, after looking up tables with some digests.
func (c Code) With(t *table.Table, lookedUp []Digest) string {
	hash := sha256.New()
	hash.Write(c[:])
	for _, digest := range slices.Sorted(slices.Values(lookedUp)) {
		fmt.Fprintln(hash, digest)
	}
	t.WriteEntries(hash)
	return fmt.Sprintf("sha256:%x", hash.Sum(nil))
}

// A Digest stands for the answers of a table.
type Digest string

// DigestOf returns that of a table, however it is stored.
func DigestOf(t *table.Table) Digest { return Digest(t.Name + " " + Code{}.With(t, nil)) }

// A Stamper hashes the code of one module's tables.
type Stamper struct {
	index          *usercode.Index
	finder         *reach.Finder
	unicodeVersion func() string

	located      gotool.Graph // the packages that only other builds import
	imports      map[*gotool.Package][]string
	declarations map[*usercode.Declaration]string
}

// New returns one for the tables that finder knows.
func New(index *usercode.Index, types *usercode.Types, finder *reach.Finder) *Stamper {
	return &Stamper{
		index:          index,
		finder:         finder,
		unicodeVersion: types.UnicodeVersion,
		located:        gotool.Graph{},
		imports:        map[*gotool.Package][]string{},
		declarations:   map[*usercode.Declaration]string{},
	}
}

// A Hashed is a table's code.
type Hashed struct {
	Code
	// EachAnswer is Code without what only tells a solver's inputs: the ranges, and the source of the keys.
	EachAnswer Code
	// OtherDirs has those of its packages that are in other modules, and not in the module cache. Code leaves out
	// their generated files.
	OtherDirs []string
}

// Hash hashes the code of a table, and of those in its module that it looks up.
func (s *Stamper) Hash(ctx context.Context, t *reach.Subject) (Hashed, error) {
	tables := slices.DeleteFunc(s.finder.WithLookups(t), func(other *reach.Subject) bool {
		return !other.Output.IsBeside(t.Output)
	})
	var roots []*gotool.Package
	for _, member := range tables {
		roots = append(roots, s.packagesOf(member)...)
	}
	linked, err := s.link(ctx, roots)
	if err != nil {
		return Hashed{}, err
	}

	ofAnswers := &root{parts: s.languageOf(t.Output.Module)}
	ofInputs := new(root)
	for i, member := range tables {
		// A table's own inputs decide an answer only where the answer may look that table up.
		isLookedUp := i > 0 || s.looksUp(tables, t)
		if err := s.addSettings(ofAnswers, member, isLookedUp); err != nil {
			return Hashed{}, err
		}
		if isLookedUp || member.Settings.IsFrozen() {
			s.addInputs(ofAnswers, member)
		} else {
			s.addInputs(ofInputs, member)
		}
	}

	hashed := Hashed{EachAnswer: s.hash(linked, ofAnswers), Code: s.hash(linked, ofAnswers, ofInputs)}
	for _, p := range linked.byContent {
		if !p.IsBeside(t.Output) {
			hashed.OtherDirs = append(hashed.OtherDirs, p.Dir)
		}
	}
	return hashed, nil
}

// packagesOf lists those that a table's program is built from: of its functions and its settings, and of the
// start-up code that writes its variables.
func (s *Stamper) packagesOf(t *reach.Subject) (packages []*gotool.Package) {
	for _, function := range t.Settings.Funcs() {
		if name, ok := s.finder.Named(t.Config, function); ok {
			packages = append(packages, name.In)
		}
	}
	for _, r := range s.finder.Of(t) {
		for _, u := range r.Units {
			packages = append(packages, u.Decl.In)
		}
		for _, use := range r.Uses {
			if use.At == nil && !use.In.IsLocal() {
				packages = append(packages, use.In)
			}
		}
	}
	return packages
}

// looksUp reports whether any of some tables names what another declares.
func (s *Stamper) looksUp(tables []*reach.Subject, other *reach.Subject) bool {
	for _, t := range tables {
		for _, r := range s.finder.Of(t) {
			if slices.ContainsFunc(r.LookedUp, func(l reach.Lookup) bool { return l.Table == other }) {
				return true
			}
		}
	}
	return false
}

// A root is some settings, with the names in them.
type root struct {
	parts []string
	names []usercode.Name
}

func (s *Stamper) hash(linked *program, roots ...*root) Code {
	sorted := slices.Clone(linked.parts)
	var names []usercode.Name
	for _, r := range roots {
		sorted = append(sorted, r.parts...)
		names = append(names, r.names...)
	}

	// Go starts a package's variables and init functions in the order of their declarations.
	var inOrder []string
	for _, d := range s.named(linked.byContent, names) {
		if d.Kind == token.VAR || d.IsInit() {
			inOrder = append(inOrder, s.hashOf(d))
		} else {
			sorted = append(sorted, s.hashOf(d))
		}
	}
	slices.Sort(sorted)
	return sha256.Sum256(fmt.Appendf(nil, "%q %q", inOrder, slices.Compact(sorted)))
}
