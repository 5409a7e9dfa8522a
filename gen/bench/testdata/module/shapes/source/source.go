// Package source has made-up lists of spans, and a calendar.
package source

import (
	"math/rand/v2"
	"time"
)

// A Block is a range of addresses, with the number of its country.
type Block struct {
	From, To uint32
	Country  uint8
}

// Addresses is shaped like a database of IPv4 addresses.
func Addresses() []Block { return blocks(380_000, 0) }

// ManyAddresses has ten times as many, in the same room.
func ManyAddresses() []Block { return blocks(3_800_000, 3) }

// blocks gives stretches of ranges that are multiples of 256 addresses, and stretches of ranges with a few addresses
// each. The lengths of the stretches, and the share of the gaps, follow those of Debian's tor-geoipdb. The longer
// ranges are divided by 1<<shrink.
func blocks(count int, shrink int) []Block {
	random := rand.New(rand.NewPCG(4, 2))
	list := make([]Block, 0, count)
	next, isFine := uint32(1<<24), false
	for len(list) < count {
		if isFine && random.IntN(130) == 0 || !isFine && random.IntN(170) == 0 {
			isFine = !isFine
		}
		length := uint32(1+random.IntN(3)) << random.IntN(8)
		if !isFine {
			unit := uint32(256) >> shrink
			length = (length/2+1)*unit - next%unit
		}
		country := uint8(min(random.ExpFloat64()*30, 252))
		if len(list) > 0 && list[len(list)-1].Country == country {
			country++
		}
		if random.IntN(80) > 0 {
			list = append(list, Block{From: next, To: next + length - 1, Country: country})
		}
		next += length
	}
	return list
}

// A Period is a time in which a clock has one offset.
type Period struct {
	From, To int64
	Offset   int32
}

// Transitions is shaped like those of a time zone over 120 years.
func Transitions() (list []Period) {
	random := rand.New(rand.NewPCG(4, 3))
	next := int64(-1_700_000_000)
	for i := range int32(240) {
		length := 15_000_000 + random.Int64N(2_000_000)
		list = append(list, Period{From: next, To: next + length - 1, Offset: 3600 * (1 + i%2)})
		next += length
	}
	return list
}

// Day is the number of a date in its year, if there is such a date.
func Day(year, month, day int) (uint16, bool) {
	date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	return uint16(date.YearDay()), date.Day() == day
}

// DayOrZero is Day with a sentinel.
func DayOrZero(year, month, day int) uint16 {
	if number, ok := Day(year, month, day); ok {
		return number
	}
	return 0
}
