package header

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"strconv"
	"strings"

	"example.com/answertable/gen/internal/table"
)

// A Types parses the Go type syntax in a header. A name must be defined
// before it is used, so no type can contain itself.
type Types struct {
	imports map[string]string
	Defined map[string]*table.Type // by their spelling
}

// ReadTypes reads the import and type lines, which may be mixed.
func (r *Reader) ReadTypes() (*Types, error) {
	types := &Types{imports: map[string]string{}, Defined: map[string]*table.Type{}}
	for r.Has("import") || r.Has("type") {
		for line := range r.TakeAll("import") {
			if err := types.addImport(line); err != nil {
				return nil, err
			}
		}
		for line := range r.TakeAll("type") {
			if err := types.define(line); err != nil {
				return nil, err
			}
		}
	}
	return types, nil
}

// addImport reads a qualifier and its quoted import path.
func (r *Types) addImport(line string) error {
	qualifier, quoted, _ := strings.Cut(line, " ")
	path, err := strconv.Unquote(quoted)
	if err != nil || !token.IsIdentifier(qualifier) {
		return Malformed("import")
	}
	r.imports[qualifier] = path
	return nil
}

// definition splits at the first equals sign that is not in a struct tag.
var definition = regexp.MustCompile(`^((?:[^"=]|"(?:[^"\\]|\\.)*")+) = (.+)$`)

// define reads "Name = Underlying".
func (r *Types) define(line string) error {
	sides := definition.FindStringSubmatch(line)
	if sides == nil {
		return Malformed("type")
	}
	expr, err := parser.ParseExpr(sides[1])
	if err != nil {
		return Malformed("type")
	}
	name, err := r.name(expr)
	if err != nil {
		return err
	}
	underlying, err := r.Parse(sides[2])
	if err != nil {
		return err
	}
	named := *underlying
	named.Name = name
	r.Defined[named.String()] = &named
	return nil
}

// Parse reads a type.
func (r *Types) Parse(text string) (*table.Type, error) {
	expr, err := parser.ParseExpr(text)
	if err != nil {
		return nil, fmt.Errorf("%.60q in the header is not a type", text)
	}
	t, err := r.convert(expr)
	if err != nil {
		return nil, err
	}
	return t, t.CheckComplexity()
}

// AddInput gives a schema the input with the name and the type on a line.
func (r *Types) AddInput(schema *table.Schema, name, spelling string) (*table.Type, error) {
	t, err := r.Parse(spelling)
	if err != nil {
		return nil, err
	}
	if !token.IsIdentifier(name) || len(schema.Inputs) == table.MaxInputs {
		return nil, Malformed("input")
	}
	schema.Inputs = append(schema.Inputs, table.Input{Name: name, Type: t})
	return t, nil
}

func (r *Types) convert(expr ast.Expr) (*table.Type, error) {
	switch expr := expr.(type) {
	case *ast.ArrayType:
		return r.list(expr)
	case *ast.StructType:
		return r.structure(expr)
	}
	name, err := r.name(expr)
	if err != nil {
		return nil, err
	}
	spelling := (&table.Type{Name: name}).String()
	if t := table.Predeclared(spelling); t != nil {
		return t, nil
	}
	if t := r.Defined[spelling]; t != nil {
		return t, nil
	}
	return nil, fmt.Errorf("the header does not define the type %.60s", spelling)
}

func (r *Types) list(expr *ast.ArrayType) (*table.Type, error) {
	elem, err := r.convert(expr.Elt)
	if err != nil || expr.Len == nil {
		return &table.Type{Kind: table.Slice, Elem: elem}, err
	}
	if literal, ok := expr.Len.(*ast.BasicLit); ok {
		if length, err := strconv.ParseUint(literal.Value, 10, 31); err == nil {
			return &table.Type{Kind: table.Array, Len: int(length), Elem: elem}, nil
		}
	}
	return nil, errors.New("an array in the header has an impossible length")
}

func (r *Types) structure(expr *ast.StructType) (*table.Type, error) {
	t := &table.Type{Kind: table.Struct}
	seen := map[string]bool{}
	for _, declared := range expr.Fields.List {
		fieldType, err := r.convert(declared.Type)
		if err != nil {
			return nil, err
		}
		field := table.Field{Type: fieldType, Embedded: len(declared.Names) == 0}
		if field.Embedded {
			field.Name = fieldType.EmbeddedName()
		} else {
			field.Name = declared.Names[0].Name
		}
		if len(declared.Names) > 1 || seen[field.Name] {
			return nil, fmt.Errorf("field %.60s in the header is not declared once and on its own", field.Name)
		}
		if declared.Tag != nil {
			field.Tag, _ = strconv.Unquote(declared.Tag.Value) // the parser has checked it
		}
		seen[field.Name] = true
		t.Fields = append(t.Fields, field)
	}
	return t, nil
}

func (r *Types) name(expr ast.Expr) (*table.Name, error) {
	switch expr := expr.(type) {
	case *ast.Ident:
		return &table.Name{Ident: expr.Name}, nil
	case *ast.SelectorExpr:
		if qualifier, ok := expr.X.(*ast.Ident); ok && r.imports[qualifier.Name] != "" {
			return &table.Name{Path: r.imports[qualifier.Name], Qualifier: qualifier.Name, Ident: expr.Sel.Name}, nil
		}
	case *ast.IndexExpr:
		return r.instance(expr.X, expr.Index)
	case *ast.IndexListExpr:
		return r.instance(expr.X, expr.Indices...)
	}
	return nil, errors.New("the header has a type that a table cannot hold")
}

func (r *Types) instance(generic ast.Expr, args ...ast.Expr) (*table.Name, error) {
	name, err := r.name(generic)
	if err != nil {
		return nil, err
	}
	for _, arg := range args {
		t, err := r.convert(arg)
		if err != nil {
			return nil, err
		}
		if err := t.CheckComplexity(); err != nil {
			return nil, err
		}
		name.Args = append(name.Args, t)
	}
	return name, nil
}
