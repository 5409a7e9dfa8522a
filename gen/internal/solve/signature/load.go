package signature

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/constant"
	"go/importer"
	"go/token"
	"go/types"
	"go/version"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/config"
	"example.com/answertable/gen/internal/solve/builds"
	"example.com/answertable/gen/internal/solve/gotool"
)

// A loader reads the types of packages. The user's own may not compile until
// the accessors exist, so it reads those from source, ignoring function bodies
// and errors. The rest come from the compiler's export data.
type loader struct {
	*Code
	graph    gotool.Graph
	compiled types.Importer

	roots     []*gotool.Package // local packages that hold a solver or a verifier
	constants rangeConstants
	parsed    map[*gotool.Package]*loadedPackage

	// These remember what was found of the tables' reach.
	indexes       map[*gotool.Package]*index
	inits         map[*declaration]reach
	portabilities map[*declaration]portability

	// These tell of other builds.
	build             gotool.Build // the solver's; unset unless some table has a constraint
	language          string       // the oldest go line of the output packages
	conditions        map[*goFile]builds.Condition
	unlinkedPackages  map[string]*gotool.Package
	constrainedTables map[reference]bool // those that have a build

	unreadable error // export data that this build of go/types cannot read
}

// ErrUnreadable marks a toolchain that is too new for this build of go/types.
var ErrUnreadable = errors.New("cannot read what this Go toolchain compiled")

type loadedPackage struct {
	*types.Package
	syntax     error
	typeErrors []error
}

func newLoader(code *Code, graph gotool.Graph, configs []*config.Config) *loader {
	l := &loader{
		Code:              code,
		graph:             graph,
		parsed:            map[*gotool.Package]*loadedPackage{},
		indexes:           map[*gotool.Package]*index{},
		inits:             map[*declaration]reach{},
		conditions:        map[*goFile]builds.Condition{},
		unlinkedPackages:  map[string]*gotool.Package{},
		constrainedTables: map[reference]bool{},
		portabilities:     map[*declaration]portability{},
	}
	l.compiled = importer.ForCompiler(l.positions, "gc", func(path string) (io.ReadCloser, error) {
		if graph[path] == nil {
			return nil, os.ErrNotExist
		}
		return os.Open(graph[path].Export)
	})
	for _, pattern := range Patterns(configs) {
		if p, err := graph.Find(pattern); err == nil && p.IsLocal() {
			l.roots = append(l.roots, p)
		}
	}
	return l
}

// addOutput notes the package that a config generates into.
func (l *loader) addOutput(cfg *config.Config, output *gotool.Package) {
	if language := output.Module.Language(); l.language == "" || version.Compare(language, l.language) < 0 {
		l.language = language
	}
	for _, t := range cfg.Tables {
		l.constrainedTables[reference{output, t.Name}] = t.Build != nil
	}
}

// declare puts constants into the output packages, and forgets what was read
// without them.
func (l *loader) declare(constants rangeConstants) {
	l.constants = constants
	l.parsed = map[*gotool.Package]*loadedPackage{}
}

func (l *loader) load(p *gotool.Package) *loadedPackage {
	// What imports a package that is read from source must be too, or its types
	// would exist twice.
	needsParsing := func(root *gotool.Package) bool { return p == root || p.DependsOn(root) }
	switch {
	case p.ImportPath == "unsafe":
		return &loadedPackage{Package: types.Unsafe}
	case p.Export == "" || slices.ContainsFunc(l.roots, needsParsing):
		return l.loadParsed(p)
	}
	compiled, err := l.importCompiled(p.ImportPath)
	if err != nil {
		l.unreadable = fmt.Errorf("answertable, built with %s, %w (%.200w); %s",
			runtime.Version(), ErrUnreadable, err, l.tool.Reinstall())
		compiled = types.NewPackage(p.ImportPath, p.Name)
	}
	return &loadedPackage{Package: compiled}
}

func (l *loader) importCompiled(path string) (p *types.Package, err error) {
	defer func() {
		if r := recover(); r != nil { // the importer panics on a newer format
			err = fmt.Errorf("%v", r)
		}
	}()
	return l.compiled.Import(path)
}

func (l *loader) loadParsed(p *gotool.Package) *loadedPackage {
	if loaded := l.parsed[p]; loaded != nil {
		return loaded
	}
	loaded := &loadedPackage{Package: types.NewPackage(p.ImportPath, p.Name)}
	l.parsed[p] = loaded
	var files []*ast.File
	for _, file := range l.filesAt(p.GoFilePaths()) {
		files = append(files, file.File)
		loaded.syntax = cmp.Or(loaded.syntax, file.syntax)
	}
	for name, value := range l.constants[p] {
		bound := types.NewConst(token.NoPos, loaded.Package, name, types.Typ[types.UntypedInt], constant.Make(value))
		loaded.Scope().Insert(bound)
	}
	settings := &types.Config{
		IgnoreFuncBodies: true,
		FakeImportC:      true,
		Importer:         importerFor{l, p},
		Error:            func(err error) { loaded.typeErrors = append(loaded.typeErrors, err) },
	}
	_ = types.NewChecker(settings, l.positions, loaded.Package, nil).Files(files) // errors went to Error
	return loaded
}

// whyInvalid gives the likely causes of an invalid type in p's declarations.
func (l *loader) whyInvalid(p *gotool.Package) string {
	const most = 5
	var causes []string
	for _, path := range slices.Concat([]string{p.ImportPath}, p.Deps) {
		if loaded := l.parsed[l.graph[path]]; loaded != nil {
			if loaded.syntax != nil {
				causes = append(causes, loaded.syntax.Error())
			}
			for _, err := range loaded.typeErrors {
				causes = append(causes, err.Error())
			}
		}
	}
	if len(causes) == 0 {
		return "it comes from C; convert it to a Go type"
	}
	text := strings.Join(causes[:min(len(causes), most)], "\n\t")
	return "the code does not compile:\n\t" + text + gotool.Unfinished(text)
}

type importerFor struct {
	*loader
	importing *gotool.Package
}

func (i importerFor) Import(path string) (*types.Package, error) {
	p := i.graph[cmp.Or(i.importing.ImportMap[path], path)]
	if p == nil {
		return nil, errors.New("no such package")
	}
	if err := p.Missing(); err != nil {
		return nil, err
	}
	return i.load(p).Package, nil
}
