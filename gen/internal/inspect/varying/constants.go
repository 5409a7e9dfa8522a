package varying

import (
	"go/ast"
	"go/token"
	"slices"

	"example.com/answertable/gen/internal/inspect/usercode"
)

// A dependence is what the value of a constant or a variable, or the shape of a type, depends on.
type dependence struct {
	isConstrained bool // it needs a file that some builds lack
	followsWidth  bool
	// isSolversOwn is for what needs the answertable tag, or follows the toolchain. It does not
	// vary between builds of a solver, but a guard cannot rely on it.
	isSolversOwn bool
}

func (d *dependence) add(other dependence) {
	d.isConstrained = d.isConstrained || other.isConstrained
	d.followsWidth = d.followsWidth || other.followsWidth
	d.isSolversOwn = d.isSolversOwn || other.isSolversOwn
}

// Values tells which constants and types differ between builds.
type Values struct {
	index  *usercode.Index
	values map[*usercode.Declaration]dependence
}

// NewValues returns one that has read nothing yet.
func NewValues(index *usercode.Index) *Values {
	return &Values{index: index, values: map[*usercode.Declaration]dependence{}}
}

// Varies reports whether a constant may have another value in another build.
func (j *Values) Varies(constant *usercode.Declaration) bool {
	depends := j.dependenceOf(constant)
	return depends.isConstrained || depends.followsWidth
}

// IsPortable reports whether every build has a constant with one value, or a type with one shape.
func (j *Values) IsPortable(d *usercode.Declaration) bool {
	return !j.Varies(d) && !j.dependenceOf(d).isSolversOwn
}

// dependenceOf judges a constant or a type by all that it is computed from, and the rest by its file.
func (j *Values) dependenceOf(d *usercode.Declaration) dependence {
	if known, ok := j.values[d]; ok {
		return known
	}
	var depends dependence
	if j.index.IsConstrained(d.File) {
		depends.isConstrained = true
	} else {
		depends.isSolversOwn = !j.index.IsInEveryBuild(d.File)
	}
	j.values[d] = depends // for a declaration that names itself
	if d.Kind != token.CONST && d.Kind != token.TYPE {
		return depends
	}
	for _, name := range j.index.MentionsOf(d).Names {
		switch other := j.index.InSolversBuild(name); {
		case name.In.ImportPath == "unsafe": // Sizeof, Alignof or Offsetof
			depends.followsWidth = true
		case name.In.ImportPath == "unicode" && name.Ident == "Version": // which a library's users cannot help
			depends.isSolversOwn = true
		case other != nil && other.Kind == token.CONST:
			depends.add(j.dependenceOf(other))
		}
	}
	depends.add(j.dependenceOfMeasures(d))
	j.values[d] = depends
	return depends
}

// dependenceOfMeasures judges the parts of a value that depend on a type: len and cap measure an
// array, and ^ fills the width of an integer.
func (j *Values) dependenceOfMeasures(d *usercode.Declaration) (depends dependence) {
	complements := d.Has(func(node ast.Node) bool {
		unary, ok := node.(*ast.UnaryExpr)
		return ok && unary.Op == token.XOR
	})
	measures := slices.ContainsFunc(j.index.MentionsOf(d).Names, func(name usercode.Name) bool {
		return name.Ident == "len" || name.Ident == "cap"
	})
	if !complements && !measures && d.Kind != token.TYPE {
		return depends
	}
	found := []*usercode.Declaration{d}
	for i := 0; i < len(found); i++ {
		for _, name := range j.index.MentionsOf(found[i]).Names {
			if complements && (name.Ident == "uint" || name.Ident == "uintptr") {
				depends.followsWidth = true
			}
			other := j.index.InSolversBuild(name)
			if other != nil && other.Kind != token.FUNC && !slices.Contains(found, other) {
				found = append(found, other)
				depends.add(j.dependenceOf(other))
			}
		}
	}
	return depends
}
