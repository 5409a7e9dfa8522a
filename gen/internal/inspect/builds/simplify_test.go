package builds

import (
	"go/build/constraint"
	"testing"
)

func TestSimplified(t *testing.T) {
	for written, want := range map[string]string{
		"(js && js && wasm) || unix || (wasip1 && wasip1) || windows": "(js && wasm) || unix || wasip1 || windows",

		"linux || unix":                    "unix",
		"linux || android":                 "linux",
		"(linux || darwin) && linux":       "linux",
		"linux && !windows":                "linux",
		"(a && b) || a || (c && (c || d))": "a || c",
		"!purego && (amd64 || arm64)":      "!purego && (amd64 || arm64)",
	} {
		expr, err := constraint.Parse("//go:build " + written)
		if err != nil {
			t.Fatal(err)
		}
		if got := (Condition{Expr: expr}).Simplified().Expr.String(); got != want {
			t.Errorf("%s became %s, want %s", written, got, want)
		}
	}
}
