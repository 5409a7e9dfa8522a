package format

import (
	"fmt"
	"go/ast"
	"go/types"
	"strconv"

	"example.com/answertable/gen/internal/table"
)

// An arrayShape makes a blob an array of integers in the source, in place of a string. The
// compiler then reads one in a single instruction:
//
//	var _T_data0 = [...][128]uint32{...}
type arrayShape struct {
	elem   table.Kind
	hex    bool
	block  int // the length of the inner arrays, or 0 if there are none
	length int // of the array, where that is more than its values need, or else 0
}

// maxArrayValues keeps builds quick, since an array takes about two seconds to compile
// for each million values, and a string next to none.
const maxArrayValues = 1 << 17

// appendArray appends the array's literal, as gofmt would lay it out.
func (a arrayShape) appendArray(source, data []byte) []byte {
	length := "..."
	if a.length > 0 {
		length = strconv.Itoa(a.length)
	}
	source = append(source, "["+length+"]"...)
	if a.block > 0 {
		source = fmt.Appendf(source, "[%d]", a.block)
	}
	source = append(source, a.elem.String()+"{"...)
	values := &table.Ints{Count: len(data) * 8 / a.elem.Bits(), Width: a.elem.Bits(), Data: data}
	switch {
	case values.Count == 0:
		return append(source, '}')
	case a.block == 0:
		source = a.appendLines(source, values, 0, values.Count, "\n\t")
	default:
		for number := range values.Count / a.block {
			source = fmt.Appendf(source, "\n\t{ // %d", number)
			source = a.appendLines(source, values, number*a.block, a.block, "\n\t\t")
			source = append(source, "\n\t},"...)
		}
	}
	return append(source, "\n}"...)
}

// appendLines appends count values from first on. A fixed number on each line keeps the
// others as they are when one changes.
func (a arrayShape) appendLines(source []byte, values *table.Ints, first, count int, newLine string) []byte {
	perLine := numbersPerLine
	if a.elem.Bits() >= 32 {
		perLine /= 2
	}
	for i := range count {
		if i%perLine == 0 {
			source = append(source, newLine...)
		} else {
			source = append(source, ' ')
		}
		word := a.elem.Wrap(values.At(first + i))
		if a.hex {
			source = append(source, a.elem.FormatHex(word)...)
		} else {
			source = append(source, a.elem.Format(word)...)
		}
		source = append(source, ',')
	}
	return source
}

// arrayBytes returns the integers of an array, or of an array of arrays, as the bytes that a
// string would have had.
func (s *sourceReader) arrayBytes(array *ast.CompositeLit) ([]byte, error) {
	outer, ok := array.Type.(*ast.ArrayType)
	if !ok {
		return nil, s.errorAt(array, "expected an array or a string")
	}
	elem := outer.Elt
	elements := array.Elts
	if inner, ok := elem.(*ast.ArrayType); ok {
		var err error
		if elements, err = s.joinBlocks(inner, array.Elts); err != nil {
			return nil, err
		}
		elem = inner.Elt
	}
	t := table.Predeclared(types.ExprString(elem))
	if t == nil || !t.Kind.IsInteger() {
		return nil, s.errorAt(elem, "expected an array of integers")
	}
	values := table.NewBuilder(t)
	for _, element := range elements {
		if err := s.readValue(values, element); err != nil {
			return nil, err
		}
	}
	return values.Words.Data, nil
}

// joinBlocks returns the elements of all the inner arrays, each of which must be full.
func (s *sourceReader) joinBlocks(blockType *ast.ArrayType, blocks []ast.Expr) ([]ast.Expr, error) {
	length, err := strconv.ParseUint(spelling(blockType.Len), 10, numberBits)
	if err != nil {
		return nil, s.errorAt(blockType, "expected the length of a block")
	}
	var elements []ast.Expr
	for _, block := range blocks {
		values, err := s.composite(block, int(length))
		if err != nil {
			return nil, err
		}
		elements = append(elements, values...)
	}
	return elements, nil
}
