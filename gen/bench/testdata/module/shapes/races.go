// Package shapes races spans against sort.Search, and a table with holes against one with a sentinel.
package shapes

import (
	"math/rand/v2"
	"sort"

	"bench/measure"
	"bench/shapes/source"
)

const queries = 1 << 18

func Races() []measure.Race { return []measure.Race{addressRace(), periodRace(), calendarRace()} }

func addressRace() measure.Race {
	blocks := source.Addresses()
	random := rand.New(rand.NewPCG(1, 2))
	ips := make([]uint32, queries)
	for i := range ips {
		b := blocks[random.IntN(len(blocks))]
		ips[i] = b.From + random.Uint32N(b.To-b.From+1)
	}
	return measure.Race{
		What:   "380,000 spans of addresses, against sort.Search",
		Steps:  queries,
		Target: measure.AtMost(0.35),
		Table: measure.WithoutAllocating(func() (sum uint64) {
			for _, ip := range ips {
				number, _ := country(ip)
				sum += uint64(number)
			}
			return sum
		}),
		Baseline: func() (sum uint64) {
			for _, ip := range ips {
				i := sort.Search(len(blocks), func(i int) bool { return blocks[i].To >= ip })
				if i < len(blocks) && blocks[i].From <= ip {
					sum += uint64(blocks[i].Country)
				}
			}
			return sum
		},
	}
}

func periodRace() measure.Race {
	periods := source.Transitions()
	random := rand.New(rand.NewPCG(1, 3))
	times := make([]int64, queries)
	for i := range times {
		p := periods[random.IntN(len(periods))]
		times[i] = p.From + random.Int64N(p.To-p.From+1)
	}
	return measure.Race{
		What:   "240 spans in rows, against sort.Search",
		Steps:  queries,
		Target: measure.AtMost(0.35),
		Table: func() (sum uint64) {
			for _, t := range times {
				seconds, _ := offset(t)
				sum += uint64(seconds)
			}
			return sum
		},
		Baseline: func() (sum uint64) {
			for _, t := range times {
				i := sort.Search(len(periods), func(i int) bool { return periods[i].To >= t })
				if i < len(periods) && periods[i].From <= t {
					sum += uint64(periods[i].Offset)
				}
			}
			return sum
		},
	}
}

// calendarRace asks for any day up to the 31st, and both loops skip those that do not exist.
func calendarRace() measure.Race {
	random := rand.New(rand.NewPCG(1, 4))
	dates := make([][3]int16, queries)
	for i := range dates {
		dates[i] = [3]int16{1900 + int16(random.IntN(200)), 1 + int16(random.IntN(12)), 1 + int16(random.IntN(31))}
	}
	return measure.Race{
		What:   "a calendar with holes, against a sentinel",
		Steps:  queries,
		Target: measure.AtMost(1.3),
		Table: func() (sum uint64) {
			for _, d := range dates {
				if number, ok := dayOfYear(int(d[0]), int(d[1]), int(d[2])); ok {
					sum += uint64(number) + 1
				}
			}
			return sum
		},
		Baseline: func() (sum uint64) {
			for _, d := range dates {
				if number := dayOrNothing(int(d[0]), int(d[1]), int(d[2])); number != 0 {
					sum += uint64(number) + 1
				}
			}
			return sum
		},
	}
}
