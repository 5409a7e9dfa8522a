//go:build go1.21

package driver

// entries returns the draft's domain, or nil if that is not known.
func (d *draft) entries() *Domain {
	provisional.mutex.Lock()
	defer provisional.mutex.Unlock()
	d.list()
	return d.domain
}

// list takes the domain that the generator posted, or else the source's keys. It tries
// only once.
func (d *draft) list() {
	if d.listed || d.Span != nil { // spans wait for the second pass
		return
	}
	d.listed = true
	if posted, err := ownDir().readDomain(d.ID); err == nil {
		d.domain = posted
	} else if d.Source != nil && d.Dimensions > 0 {
		var lengths []int64
		unlocked(func() {
			if source, err := d.readSource(); err == nil {
				lengths, _ = lengthsOf(source, d.Dimensions) // a later pass reports a failure
			}
		})
		d.domain = domainOf(lengths)
	} else if d.Source != nil {
		var records []byte
		unlocked(func() { d.addKeysTo(&records) })
		d.domain = ParseDomain(records)
	}
}

// addKeysTo adds each of the source's keys once, as far as it gives any.
func (d *draft) addKeysTo(records *[]byte) {
	k := d.newKey()
	seen := map[Inputs]bool{}
	_ = d.eachKey(k, func() {
		var in Inputs
		for i, input := range k.inputs {
			getInput(input, &in, i)
		}
		if !seen[in] {
			seen[in] = true
			*records = AppendKey(*records, &in, len(k.inputs))
		}
	})
}

func (d *draft) count() int {
	domain := d.entries()
	if domain == nil {
		return 0
	}
	return domain.count()
}

// find returns the entry with some inputs, or -1. While the keys are unknown it claims
// to have any, since a miss may panic.
func (d *draft) find(in *Inputs, arity int) int {
	domain := d.entries()
	if domain == nil {
		return 0
	}
	if domain.values != nil {
		return domain.entryOf(in)
	}
	provisional.mutex.Lock()
	defer provisional.mutex.Unlock()
	if d.byKey == nil {
		d.byKey = map[string]int{}
		for entry := 0; entry < domain.count(); entry++ {
			var key Inputs
			domain.Inputs(entry, &key)
			d.byKey[d.spell(key, arity)] = entry
		}
	}
	if entry, ok := d.byKey[d.spell(*in, arity)]; ok {
		return entry
	}
	return -1
}

// spell is the same for any two keys that match.
func (d *draft) spell(in Inputs, arity int) string {
	if d.IgnoreCase {
		for i := 0; i < arity; i++ {
			in.Texts[i] = foldASCII(in.Texts[i])
		}
	}
	return string(AppendKey(nil, &in, arity))
}

// foldASCII lowers A to Z and no other letter, as a finished table does.
func foldASCII(text string) string {
	folded := []byte(text)
	for i, c := range folded {
		if 'A' <= c && c <= 'Z' {
			folded[i] += 'a' - 'A'
		}
	}
	return string(folded)
}
