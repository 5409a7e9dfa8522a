package usercode

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/constant"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"math/big"
	"os"
	"runtime"
	"slices"
	"strings"

	"example.com/answertable/gen/internal/gotool"
)

// Types reads the types of packages, in the solver's build. The user's own may not compile until
// the accessors exist, so it reads those from source, ignoring errors. The rest come from the
// compiler's export data.
type Types struct {
	files    *Files
	graph    gotool.Graph
	compiled types.Importer

	roots     []*gotool.Package // those of the user's that a config names
	constants Constants
	parsed    map[*gotool.Package]*Package
	bodies    map[*gotool.Package]*types.Info

	// Unreadable is set once this build of go/types has failed to read some export data.
	Unreadable error
}

// ErrUnreadable marks a toolchain that is too new for this build of go/types.
var ErrUnreadable = errors.New("cannot read what this Go toolchain compiled")

// A Package is the types of a package's declarations.
type Package struct {
	*types.Package
	Syntax     error
	typeErrors []error
}

// Constants holds those that generated files are going to add to each package.
type Constants map[*gotool.Package]map[string]*big.Int

// NewTypes takes the packages whose unexported names are needed too.
func NewTypes(files *Files, graph gotool.Graph, roots []*gotool.Package) *Types {
	t := &Types{files: files, graph: graph, roots: roots}
	t.compiled = importer.ForCompiler(files.Positions, "gc", func(path string) (io.ReadCloser, error) {
		if graph[path] == nil {
			return nil, os.ErrNotExist
		}
		return os.Open(graph[path].Export)
	})
	t.Declare(nil)
	return t
}

// Declare puts constants into their packages, and forgets what was read without them.
func (t *Types) Declare(constants Constants) {
	t.constants = constants
	t.parsed = map[*gotool.Package]*Package{}
	t.bodies = map[*gotool.Package]*types.Info{}
}

// Load returns the types of a package.
func (t *Types) Load(p *gotool.Package) *Package {
	// What imports a package that is read from source must be too, or its types
	// would exist twice.
	needsParsing := func(root *gotool.Package) bool { return p == root || p.DependsOn(root) }
	switch {
	case t.parsed[p] != nil:
		return t.parsed[p]
	case p.ImportPath == "unsafe":
		return &Package{Package: types.Unsafe}
	case p.Export == "" || slices.ContainsFunc(t.roots, needsParsing):
		t.parsed[p] = &Package{Package: types.NewPackage(p.ImportPath, p.Name)}
		t.check(p, t.files.Included(p), t.parsed[p], nil)
		return t.parsed[p]
	}
	compiled, err := t.importCompiled(p.ImportPath)
	if err != nil {
		t.Unreadable = fmt.Errorf("answertable, built with %s, %w (%.200w); %s",
			runtime.Version(), ErrUnreadable, err, t.files.Tool.Reinstall())
		compiled = types.NewPackage(p.ImportPath, p.Name)
	}
	return &Package{Package: compiled}
}

func (t *Types) importCompiled(path string) (p *types.Package, err error) {
	defer func() {
		if r := recover(); r != nil { // the importer panics on a newer format
			err = fmt.Errorf("%v", r)
		}
	}()
	return t.compiled.Import(path)
}

// Bodies returns the types of the expressions and names in some of a package's files, which may be those of
// every build at once. They are not identical to the types that Load gives, and are unknown where they depend
// on a lookup, or on a package that the solver's build lacks.
func (t *Types) Bodies(p *gotool.Package, files []*File) *types.Info {
	if t.bodies[p] == nil {
		t.bodies[p] = &types.Info{
			Types:      map[ast.Expr]types.TypeAndValue{},
			Defs:       map[*ast.Ident]types.Object{},
			Uses:       map[*ast.Ident]types.Object{},
			Selections: map[*ast.SelectorExpr]*types.Selection{},
		}
		t.check(p, files, &Package{Package: types.NewPackage(p.ImportPath, p.Name)}, t.bodies[p])
	}
	return t.bodies[p]
}

// check reads a package from source. It passes over the bodies of functions unless it has info to fill in.
func (t *Types) check(p *gotool.Package, sources []*File, into *Package, info *types.Info) {
	var files []*ast.File
	for _, file := range sources {
		files = append(files, file.File)
		into.Syntax = cmp.Or(into.Syntax, file.Syntax)
	}
	for name, value := range t.constants[p] {
		bound := types.NewConst(token.NoPos, into.Package, name, types.Typ[types.UntypedInt], constant.Make(value))
		into.Scope().Insert(bound)
	}
	settings := &types.Config{
		IgnoreFuncBodies: info == nil,
		FakeImportC:      true,
		Importer:         importerFor{t, p},
		Error:            func(err error) { into.typeErrors = append(into.typeErrors, err) },
	}
	_ = types.NewChecker(settings, t.files.Positions, into.Package, info).Files(files) // errors went to Error
}

// UnicodeVersion is that of the toolchain's package unicode. It is empty if the solver's build lacks that.
func (t *Types) UnicodeVersion() string {
	if p := t.graph["unicode"]; p != nil {
		if version, ok := t.Load(p).Scope().Lookup("Version").(*types.Const); ok {
			return constant.StringVal(version.Val())
		}
	}
	return ""
}

// WhyInvalid gives the likely causes of an invalid type in p's declarations.
func (t *Types) WhyInvalid(p *gotool.Package) string {
	const most = 5
	var causes []string
	for _, path := range slices.Concat([]string{p.ImportPath}, p.Deps) {
		if loaded := t.parsed[t.graph[path]]; loaded != nil {
			if loaded.Syntax != nil {
				causes = append(causes, loaded.Syntax.Error())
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
	*Types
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
	return i.Load(p).Package, nil
}
