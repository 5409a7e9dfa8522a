package usercode

import (
	"go/ast"
	"slices"

	"example.com/answertable/gen/internal/gotool"
)

// Contents are the declarations of one package.
type Contents struct {
	Files   []*File
	All     []*Declaration
	byName  map[string][]*Declaration
	methods map[string][]*Declaration // by the name of the receiver's type
	aliases map[string][]string       // the other names that a type has in the package
	byWord  map[string][]*Declaration // by each identifier in them; nil until it is needed
}

func newContents(p *gotool.Package, included, leftOut []*File) *Contents {
	c := &Contents{
		Files:   slices.Concat(included, leftOut),
		byName:  map[string][]*Declaration{},
		methods: map[string][]*Declaration{},
		aliases: map[string][]string{},
	}
	for i, file := range c.Files {
		for _, d := range file.Declarations {
			d.In = p
			d.IsLeftOut = i >= len(included)
			c.add(&d)
		}
	}
	return c
}

func (c *Contents) add(d *Declaration) {
	if d.Receiver != "" {
		c.methods[d.Receiver] = append(c.methods[d.Receiver], d)
	}
	if spec, ok := d.Node.(*ast.TypeSpec); ok && spec.Assign.IsValid() {
		c.aliases[baseName(spec.Type)] = append(c.aliases[baseName(spec.Type)], d.Ident)
	}
	if !d.IsInit() && d.At.Name != "_" {
		c.byName[d.Ident] = append(c.byName[d.Ident], d)
	}
	c.All = append(c.All, d)
}

// Lookup returns the declarations of a name. That of the solver's build comes first.
func (c *Contents) Lookup(ident string) []*Declaration { return c.byName[ident] }

// MethodsOf returns those of a type, and those that are declared on an alias of it.
func (c *Contents) MethodsOf(typ string) []*Declaration {
	var methods []*Declaration
	names := []string{typ}
	for i := 0; i < len(names); i++ {
		methods = append(methods, c.methods[names[i]]...)
		for _, alias := range c.aliases[names[i]] {
			if !slices.Contains(names, alias) {
				names = append(names, alias)
			}
		}
	}
	return methods
}
