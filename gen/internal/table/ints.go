package table

import "encoding/binary"

// Ints is a [Column] with all its integers at one width.
type Ints struct {
	Count int
	Width int    // bits per integer: 1 to MaxOddWidth, or 64
	Base  uint64 // added to each stored integer
	Data  []byte // little-endian, lowest bits first
}

// Len implements [Column].
func (s *Ints) Len() int { return s.Count }

// At implements [Column].
func (s *Ints) At(i int) uint64 {
	switch s.Width {
	case 8:
		return s.Base + uint64(s.Data[i])
	case 16:
		return s.Base + uint64(binary.LittleEndian.Uint16(s.Data[2*i:]))
	case 32:
		return s.Base + uint64(binary.LittleEndian.Uint32(s.Data[4*i:]))
	case 64:
		return s.Base + binary.LittleEndian.Uint64(s.Data[8*i:])
	}
	bit := uint(i) * uint(s.Width)
	rest := s.Data[bit/8:]
	if len(rest) < 8 {
		var padded [8]byte
		copy(padded[:], rest)
		rest = padded[:]
	}
	return s.Base + binary.LittleEndian.Uint64(rest)>>(bit%8)&(1<<uint(s.Width)-1)
}

// ReadAt implements [BulkColumn].
func (s *Ints) ReadAt(first int, words []uint64) {
	if 8%s.Width != 0 {
		for i := range words {
			words[i] = s.At(first + i)
		}
		return
	}
	data, base, width := s.Data, s.Base, uint(s.Width)
	mask := byte(1<<width - 1)
	bit := uint(first) * width
	for i := range words {
		words[i] = base + uint64(data[bit/8]>>(bit%8)&mask)
		bit += width
	}
}

// MaxOddWidth is the widest integer that eight bytes hold, wherever in a byte it starts.
const MaxOddWidth = 57

// Append adds an integer.
func (s *Ints) Append(word uint64) {
	word -= s.Base
	switch s.Width {
	case 8:
		s.Data = append(s.Data, byte(word))
	case 16:
		s.Data = binary.LittleEndian.AppendUint16(s.Data, uint16(word))
	case 32:
		s.Data = binary.LittleEndian.AppendUint32(s.Data, uint32(word))
	case 64:
		s.Data = binary.LittleEndian.AppendUint64(s.Data, word)
	default:
		s.appendBits(word)
	}
	s.Count++
}

// AppendAll is Append for several.
func (s *Ints) AppendAll(words []uint64) {
	for len(words) > 0 && (s.Count%8 != 0 || s.Width > MaxOddWidth) {
		s.Append(words[0])
		words = words[1:]
	}
	var pending uint64 // the bits that fill no byte yet
	used := 0
	for _, word := range words {
		pending |= (word - s.Base) & (1<<s.Width - 1) << used
		for used += s.Width; used >= 8; used -= 8 {
			s.Data = append(s.Data, byte(pending))
			pending >>= 8
		}
	}
	if used > 0 {
		s.Data = append(s.Data, byte(pending))
	}
	s.Count += len(words)
}

// appendBits fills up the last byte, and then adds as many as the rest needs.
func (s *Ints) appendBits(word uint64) {
	written := 0
	if used := s.Count % 8 * s.Width % 8; used > 0 {
		s.Data[len(s.Data)-1] |= byte(word) << used
		written = 8 - used
	}
	for ; written < s.Width; written += 8 {
		s.Data = append(s.Data, byte(word>>written))
	}
}

// AppendRaw adds integers that are already in the form of Data. The width must
// be a whole number of bytes.
func (s *Ints) AppendRaw(data []byte) {
	s.Data = append(s.Data, data...)
	s.Count += len(data) / (s.Width / 8)
}

// DataLen is the number of bytes that hold count integers of a width.
func DataLen(count, width int) int64 { return (int64(count)*int64(width) + 7) / 8 }

// distinctBytes returns each integer once. The width must be 8.
func (s *Ints) distinctBytes() *Ints {
	var isThere [256]bool
	for _, b := range s.Data[:s.Count] {
		isThere[b] = true
	}
	distinct := &Ints{Width: 8, Base: s.Base}
	for b := range isThere {
		if isThere[b] {
			distinct.AppendRaw([]byte{byte(b)})
		}
	}
	return distinct
}
