package solve

import (
	"encoding/binary"

	"example.com/answertable/gen/internal/solve/driver"
	"example.com/answertable/gen/internal/table"
)

// encodeDomain is the form in which the driver and the cache take a domain.
func encodeDomain(d table.Domain) (data []byte) {
	for _, r := range d.(table.Box) {
		data = driver.AppendRange(data, r.Min, r.Max)
	}
	return data
}

func decodeDomain(data []byte, inputs []table.Input) table.Domain {
	box := make(table.Box, len(inputs))
	for i, in := range inputs {
		box[i] = table.Range{Kind: in.Type.Kind, Min: binary.LittleEndian.Uint64(data[16*i:]), Max: binary.LittleEndian.Uint64(data[16*i+8:])}
	}
	return box
}
