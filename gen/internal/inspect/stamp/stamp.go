// Package stamp hashes the code behind a table's answers, and then those answers. A file with the
// stamp of today's code is known to be fresh, with nothing run.
//
// The hash is the same on every machine, and survives edits that cannot change an answer: to comments,
// to line ends, to the order of functions, and to those that nothing in it names. When in doubt, a
// thing is in.
package stamp

import (
	"context"
	"crypto/sha256"
	"fmt"
	"go/types"
	"maps"
	"slices"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/gotool"
	"example.com/answertable/gen/internal/inspect/reach"
	"example.com/answertable/gen/internal/inspect/usercode"
	"example.com/answertable/gen/internal/table"
)

// Code is the hash of all that decides a table's answers.
type Code [sha256.Size]byte

// With returns the stamp of some answers that the code gave.
func (c Code) With(t *table.Table) string {
	hash := sha256.New()
	hash.Write(c[:])
	t.WriteEntries(hash)
	return fmt.Sprintf("sha256:%x", hash.Sum(nil))
}

// OnWordsOf is the hash for code whose answers go with the width of a word.
func (c Code) OnWordsOf(bits int) Code { return sha256.Sum256(fmt.Append(c[:], bits)) }

// A Stamper hashes the code of one module's tables.
type Stamper struct {
	index  *usercode.Index
	finder *reach.Finder
	fresh  gotool.Overlay

	declarations map[*usercode.Declaration]string
	modules      map[string]string // the hashes of those that are directories
}

// New takes the files that the run has generated in other modules, and has yet to write.
func New(index *usercode.Index, finder *reach.Finder, fresh gotool.Overlay) *Stamper {
	return &Stamper{
		index:        index,
		finder:       finder,
		fresh:        fresh,
		declarations: map[*usercode.Declaration]string{},
		modules:      map[string]string{},
	}
}

// A program is what may run while a table is solved and verified, in any build.
type program struct {
	declarations map[*usercode.Declaration]bool
	packages     map[*gotool.Package]bool
	tables       []*reach.Subject // the table itself, and then those that are looked up
	isLookedUp   map[*reach.Subject]bool
}

// programOf takes any packages that are linked though nothing of theirs is named.
func (s *Stamper) programOf(t *reach.Subject, others []*gotool.Package) program {
	p := program{
		declarations: map[*usercode.Declaration]bool{},
		packages:     map[*gotool.Package]bool{},
		tables:       []*reach.Subject{t},
		isLookedUp:   map[*reach.Subject]bool{},
	}
	for i := 0; i < len(p.tables); i++ {
		reached, linked := s.withStartUp(p.tables[i], others)
		maps.Copy(p.packages, linked)
		for _, d := range reached.Declarations {
			p.declarations[d] = true
		}
		for _, other := range reached.LookedUp {
			p.isLookedUp[other] = true
			if !slices.Contains(p.tables, other) {
				p.tables = append(p.tables, other)
			}
		}
	}
	return p
}

// withStartUp widens a table's reach by its verifier's, and by all that runs at start-up in the
// packages of both. It returns those too.
func (s *Stamper) withStartUp(t *reach.Subject, others []*gotool.Package) (*reach.Reach, map[*gotool.Package]bool) {
	roots := slices.Concat(t.Roots, t.Verifier)
	var startUp []*usercode.Declaration
	var linked map[*gotool.Package]bool
	for {
		reached := s.finder.From(roots, startUp, t.Packages())
		packages := slices.Clone(others)
		for _, d := range reached.Declarations {
			packages = append(packages, d.In)
		}
		wider := s.index.Linked(packages...)
		if len(wider) == len(linked) {
			return reached, linked
		}
		linked = wider
		startUp = nil
		for p := range linked {
			startUp = append(startUp, s.index.StartUp(p)...)
		}
	}
}

// Of hashes a table's code.
func (s *Stamper) Of(ctx context.Context, t *reach.Subject) (Code, error) {
	return s.hash(ctx, s.programOf(t, nil))
}

// OfEachAnswer is Of without what only tells a solver's inputs: the ranges, and the source of the keys. Of
// that, only its package's start-up can change an answer.
func (s *Stamper) OfEachAnswer(ctx context.Context, t *reach.Subject) (Code, error) {
	if t.Settings.IsFrozen() {
		return s.Of(ctx, t)
	}
	settings := *t.Settings
	settings.Ranges = nil
	settings.Source = nil
	narrow := *t
	narrow.Settings = &settings
	narrow.Roots = s.finder.Named(t.Config, settings.Solver, settings.Setup)
	var ofKeys []*gotool.Package
	for _, name := range s.finder.Named(t.Config, t.Settings.Source) {
		ofKeys = append(ofKeys, name.In)
		narrow.Roots = append(narrow.Roots, usercode.Name{In: name.In})
	}
	return s.hash(ctx, s.programOf(&narrow, ofKeys))
}

func (s *Stamper) hash(ctx context.Context, p program) (Code, error) {
	// Only the order of what runs at start-up matters, so the rest is sorted.
	var inOrder, sorted []string
	for _, d := range slices.SortedFunc(maps.Keys(p.declarations), usercode.Compare) {
		if d.RunsAtStartUp() {
			inOrder = append(inOrder, s.hashOf(d))
		} else {
			sorted = append(sorted, s.hashOf(d))
		}
	}
	for _, member := range p.tables {
		sorted = append(sorted, s.settingsOf(member, p.isLookedUp[member]))
	}
	for linked := range p.packages {
		sorted = append(sorted, s.restOf(linked)...)
	}
	modules, err := s.modulesOf(ctx, p)
	if err != nil {
		return Code{}, err
	}
	sorted = append(sorted, modules...)
	slices.Sort(sorted)
	return sha256.Sum256(fmt.Appendf(nil, "%q %q", inOrder, slices.Compact(sorted))), nil
}

// settingsOf spells those that decide a table's entries, and what a lookup of it gives.
func (s *Stamper) settingsOf(t *reach.Subject, isLookedUp bool) string {
	settings := t.Settings
	parts := []string{"table", t.Output.ImportPath, settings.Name, fmt.Sprint(settings.IgnoreCase, settings.Build)}
	for _, f := range []*config.Func{settings.Solver, settings.Source, settings.Setup, settings.Verify} {
		parts = append(parts, s.spell(t.Config, f))
	}
	var ranges []string
	for _, r := range settings.Ranges {
		ranges = append(ranges, r.Param+" "+tokensOf(r.Min.String())+" "+tokensOf(r.Max.String()))
	}
	parts = append(parts, slices.Sorted(slices.Values(ranges))...)
	for _, param := range settings.Params {
		parts = append(parts, param.Name)
		if param.Type != nil {
			parts = append(parts, types.ExprString(param.Type))
		}
	}
	parts = append(parts, fmt.Sprint(settings.NeedsNoSetup))
	if isLookedUp {
		parts = append(parts, fmt.Sprint(settings.Outside, settings.NoCopy))
	}
	return fmt.Sprintf("%q", parts)
}

// spell names what a key names, whichever way the config leads to its package.
func (s *Stamper) spell(cfg *config.Config, f *config.Func) string {
	names := s.finder.Named(cfg, f)
	if names == nil {
		return ""
	}
	return names[0].In.ImportPath + " " + tokensOf(f.Call()+f.Selectors())
}
