package format

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/table/naming"
)

// literals is the store that makes each blob a string in the source.
type literals []blob

const (
	bytesPerLine, denseBytesPerLine = 32, 4096
	// One long chain of + takes gofmt quadratic time, so lines nest in groups.
	groupSize = 64
	// A constant is copied into every importer that inlines the accessor, but
	// lets the compiler drop bounds checks. Both forms are read-only data. A hash
	// lookup gains a third from that, so the other styles are always constants.
	maxConstBytes = 1 << 20
)

func (literals) byteAt(f *file, role string, at jen.Code) *jen.Statement {
	return f.helper(role).Index(at)
}

func (literals) bytesAt(f *file, role string, bounds ...*jen.Statement) *jen.Statement {
	return f.helper(role).IndexFunc(func(g *jen.Group) {
		for _, bound := range bounds {
			g.Add(cmp.Or(bound, jen.Empty()))
		}
	})
}

func (blobs literals) describe(h *headerWriter) {
	if slices.ContainsFunc(blobs, func(b blob) bool { return b.pointedAt }) {
		h.needsFormat2()
	}
}

func (blobs literals) render(f *file) ([]File, error) {
	source, err := f.render()
	return []File{{naming.File(f.Name), blobs.appendTo(source, f.Name)}}, err
}

// appendTo lays the strings out as gofmt would. Sending them through jennifer's
// formatter would take most of the time and memory of a large table.
func (blobs literals) appendTo(source []byte, table string) []byte {
	size := 0
	for _, b := range blobs {
		size += len(b.data)*9/2 + 256
	}
	source = slices.Grow(source, size)
	for _, b := range blobs {
		keyword, opening, closing := "const", `""`, "\n"
		if len(b.data) > maxConstBytes && b.style == aligned {
			keyword = "var"
		}
		if b.pointedAt { // the compiler does the conversion
			keyword, opening, closing = "var", `[]byte(""`, ")\n"
		}
		source = fmt.Appendf(source, "\n// %s holds %s.\n%s %[1]s = ", naming.Helper(table, b.role), b.meaning, keyword)
		if b.style == oneLine {
			source = append(b.style.appendLiteral(source, b.data), '\n')
			continue
		}
		span := b.style.perLine()
		for span*groupSize < len(b.data) {
			span *= groupSize
		}
		source = append(b.style.appendOperands(append(source, opening...), b.data, span, 1), closing...)
	}
	return source
}

func (s style) perLine() int {
	if s == dense {
		return denseBytesPerLine
	}
	return bytesPerLine
}

// appendOperands continues a chain with one operand for each span bytes.
func (s style) appendOperands(source, data []byte, span, depth int) []byte {
	joint := " +\n" + strings.Repeat("\t", depth)
	for chunk := range slices.Chunk(data, span) {
		source = append(source, joint...)
		if span > s.perLine() {
			source = append(source, `(""`...)
			source = append(s.appendOperands(source, chunk, span/groupSize, depth+1), ')')
		} else {
			source = s.appendLiteral(source, chunk)
		}
	}
	return source
}

func (s style) appendLiteral(source, data []byte) []byte {
	const digits = "0123456789abcdef"
	source = append(source, '"')
	for _, b := range data {
		if s == dense && ' ' <= b && b <= '~' && b != '"' && b != '\\' {
			source = append(source, b)
		} else {
			source = append(source, '\\', 'x', digits[b>>4], digits[b&15])
		}
	}
	return append(source, '"')
}

// blob is the blobReader of literals.
func (s *source) blob(role string) ([]byte, error) {
	expr, err := s.helper(role)
	if err != nil {
		return nil, err
	}
	if conversion, ok := expr.(*ast.CallExpr); ok && len(conversion.Args) == 1 && types.ExprString(conversion.Fun) == "[]byte" {
		expr = conversion.Args[0]
	}
	return s.appendString(nil, expr)
}

// appendString evaluates string literals joined by + and parentheses.
func (s *source) appendString(data []byte, expr ast.Expr) ([]byte, error) {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.BinaryExpr:
		if expr.Op == token.ADD {
			data, err := s.appendString(data, expr.X)
			if err != nil {
				return nil, err
			}
			return s.appendString(data, expr.Y)
		}
	case *ast.BasicLit:
		if data, ok := appendHexEscapes(data, expr.Value); ok {
			return data, nil
		}
		if text, err := strconv.Unquote(expr.Value); err == nil && expr.Kind == token.STRING {
			return append(data, text...), nil
		}
	}
	return nil, s.errorAt(expr, "expected a string literal")
}

// appendHexEscapes is a quick path for literals such as "\x01\xff", which are
// nearly all of a large file.
func appendHexEscapes(data []byte, literal string) ([]byte, bool) {
	if len(literal)%4 != 2 || literal[0] != '"' {
		return nil, false
	}
	digits := make([]byte, 0, 64)
	for i := 1; i < len(literal)-1; i += 4 {
		if literal[i] != '\\' || literal[i+1] != 'x' {
			return nil, false
		}
		digits = append(digits, literal[i+2], literal[i+3])
	}
	data, err := hex.AppendDecode(data, digits)
	return data, err == nil
}
