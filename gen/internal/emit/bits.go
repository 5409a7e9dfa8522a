package emit

import (
	"math/bits"
	"strconv"

	"github.com/dave/jennifer/jen"

	"example.com/answertable/gen/internal/table"
	"example.com/answertable/gen/internal/table/naming"
)

// word reads integer number index of a packed sequence, as a t.
func (r *packedReader) word(s *table.Ints, t *table.Type, index jen.Code) *jen.Statement {
	number := r.partNo[s]
	return r.declareOnce("read"+strconv.Itoa(number), func(name jen.Code) jen.Code {
		return jen.Func().Add(name).Params(jen.Id(r.i).Int()).Add(r.spell(t)).BlockFunc(func(g *jen.Group) {
			if s.Index != nil {
				shift := bits.TrailingZeros(uint(s.Block))
				stretch := jen.Id(r.i).Op(">>").Lit(shift)
				if s.Index.Width != 8 { // load does arithmetic on it
					stretch = jen.Parens(stretch)
				}
				block := jen.Int().Call(r.load(naming.Index(r.Name, number), s.Index.Width, stretch))
				g.Id(r.i).Op("=").Add(block).Op("<<").Lit(shift).Op("|").Id(r.i).Op("&").Lit(s.Block - 1)
			}
			g.Return(r.fromStored(t, s, r.load(naming.Data(r.Name, number), s.Width, jen.Id(r.i))))
		})
	}).Call(index)
}

func (r *packedReader) data(s *table.Ints) *jen.Statement {
	return jen.Id(naming.Data(r.Name, r.partNo[s]))
}

// load reads the unsigned integer at index i, an operand, of a string. The
// compiler merges shifts into one load, up to a cycle quicker than encoding/binary,
// which is used only where they would cost the accessor its inlining. Converting
// the string before slicing it would copy all of it under Go 1.21.
func (r *packedReader) load(data string, width int, i jen.Code) *jen.Statement {
	byteAt := func(offset int) *jen.Statement {
		at := jen.Lit(width / 8).Op("*").Add(i)
		if offset > 0 {
			at.Op("+").Lit(offset)
		}
		return at
	}
	switch {
	case width == 8:
		return jen.Id(data).Index(i)
	case width == 16, width == 32 && len(r.Inputs) == 1:
		terms := make([]*jen.Statement, width/8)
		for n := range terms {
			if terms[n] = jen.Id(unsigned(width).String()).Call(jen.Id(data).Index(byteAt(n))); n > 0 {
				terms[n].Op("<<").Lit(8 * n)
			}
		}
		return join("|", terms)
	case width >= 32:
		bytes := jen.Index().Byte().Call(jen.Id(data).Index(byteAt(0), byteAt(width/8)))
		return r.standard("encoding/binary", "LittleEndian").Dot("Uint" + strconv.Itoa(width)).Call(bytes)
	default:
		perByte := 8 / width
		shift := jen.Add(i).Op("&").Lit(perByte - 1)
		if width > 1 {
			shift.Op("*").Lit(width)
		}
		holder := jen.Id(data).Index(jen.Add(i).Op(">>").Lit(bits.TrailingZeros(uint(perByte))))
		return holder.Op(">>").Parens(shift).Op("&").Lit(1<<width - 1)
	}
}

// fromStored adds the base to a loaded integer and gives it its type.
func (r *packedReader) fromStored(t *table.Type, s *table.Ints, stored *jen.Statement) *jen.Statement {
	if t.Kind == table.Bool { // one bit always spans a bool, so it has no base
		return r.convert(t, table.Bool, stored.Op("!=").Lit(0))
	}
	integer := t
	if t.Kind.IsFloat() {
		integer = &table.Type{Kind: t.Kind.Stored()}
	}
	value := r.convert(integer, unsigned(s.Width), stored)
	if s.Base != 0 {
		value.Op("+").Op(integer.Kind.Format(s.Base))
	}
	if t.Kind.IsFloat() {
		fromBits := r.standard("math", "Float"+strconv.Itoa(t.Kind.Bits())+"frombits")
		return r.convert(t, t.Kind, fromBits.Call(value))
	}
	return value
}

// unsigned is the kind that load gives for a width.
func unsigned(width int) table.Kind {
	switch width {
	case 16:
		return table.Uint16
	case 32:
		return table.Uint32
	case 64:
		return table.Uint64
	default:
		return table.Uint8
	}
}
