package diff

import "sort"

// A pair holds an entry's numbers in the old table and in the new. For an entry
// that only one has, both are its number there.
type pair struct{ old, new int }

// pairs is an ascending list of them. It keeps consecutive ones as a segment, since
// millions often are.
type pairs struct {
	segments []segment
	count    int
	next     pair // that would go on with the last segment
	recent   int  // the segment that at last used
}

type segment struct{ old, new, start int32 } // start is its place in the list

func (s segment) at(i int) pair {
	return pair{int(s.old-s.start) + i, int(s.new-s.start) + i}
}

func (ps *pairs) add(p pair) {
	if p != ps.next || ps.count == 0 {
		ps.segments = append(ps.segments, segment{int32(p.old), int32(p.new), int32(ps.count)})
	}
	ps.count++
	ps.next = pair{p.old + 1, p.new + 1}
}

func (ps *pairs) at(i int) pair {
	holds := func(n int) bool { return n+1 == len(ps.segments) || i < int(ps.segments[n+1].start) }
	if i < int(ps.segments[ps.recent].start) || !holds(ps.recent) {
		ps.recent = sort.Search(len(ps.segments), holds)
	}
	return ps.segments[ps.recent].at(i)
}

// find returns the place of the pair with a new number. It tries likely first.
func (ps *pairs) find(number, likely int) (int, bool) {
	if likely < ps.count && ps.at(likely).new == number {
		return likely, true
	}
	return sort.Find(ps.count, func(i int) int { return number - ps.at(i).new })
}
