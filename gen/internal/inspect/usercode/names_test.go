package usercode

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
	"testing"

	"example.com/answertable/gen/internal/gotool"
)

func TestALocalNameHidesAnOuterOneOnlyInItsScope(t *testing.T) {
	for body, want := range map[string]string{
		"for x := range x { use(x) }":              "x use",
		"for x := range y { use(x) }":              "y use",
		"x := x; use(x)":                           "x use",
		"var x = x":                                "x",
		"{ x := 1; use(x) }; use(y)":               "use y",
		"{ x := 1 }; use(x)":                       "use x",
		"if x := y; x > 0 { use(x) }":              "y use",
		"switch x := x.(type) { default: use(x) }": "x use",
		"use(func(x x) { use(x, y) })":             "use x y",
		"x: for { break x }":                       "",
		"use(y.x)":                                 "use y",
	} {
		file, err := parser.ParseFile(token.NewFileSet(), "", "package p; func f() {"+body+"}", 0)
		if err != nil {
			t.Fatal(err)
		}
		var names []string
		mentions := new(Index).MentionsIn(new(gotool.Package), &File{File: file}, file.Decls[0].(*ast.FuncDecl))
		for _, name := range mentions.Names {
			names = append(names, name.Ident)
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("%s mentions %q, want %q", body, got, want)
		}
	}
}
