package phf

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

func TestEveryKeyGetsASlotOfItsOwn(t *testing.T) {
	long := strings.Repeat("shared/", 9)
	families := map[string]func(key int, f *Function) uint64{
		"consecutive":       func(key int, f *Function) uint64 { return AddWord(f.Seed, uint64(key-50), f.Twice) },
		"multiples of 2^32": func(key int, f *Function) uint64 { return AddWord(f.Seed, uint64(key)<<32, f.Twice) },
		"multiples of 2^48": func(key int, f *Function) uint64 { return AddWord(f.Seed, uint64(key)<<48, f.Twice) },
		"pairs": func(key int, f *Function) uint64 {
			return AddWord(AddWord(f.Seed, uint64(key/7)<<50, true), uint64(key%7)<<61, true)
		},
		"numbers":          func(key int, f *Function) uint64 { return f.AddString(f.Seed, fmt.Append(nil, key)) },
		"long shared ends": func(key int, f *Function) uint64 { return f.AddString(f.Seed, fmt.Append(nil, long, key, long)) },
		"one string":       func(key int, f *Function) uint64 { return f.AddString(f.Seed, fmt.Append(nil, long[:key%64], key)) },
		"one run of zeros": func(key int, f *Function) uint64 {
			return f.AddString(f.Seed, append(make([]byte, key%200), byte(key/200)))
		},
		"runs of zeros": func(key int, f *Function) uint64 {
			return f.AddString(f.AddString(f.Seed, make([]byte, key%200)), make([]byte, key/200))
		},
	}
	for name, hash := range families {
		for _, count := range []int{0, 1, 2, 3, 25, 64, 65, 100, 1000, 30000} {
			for _, budget := range []Budget{{}, {NoPilots: true}, {Shifts: true}} {
				f, keys := Build(count, hash, budget)
				for key := range count {
					if slot := f.Slot(hash(key, f)); keys[slot] != int32(key) {
						t.Fatalf("%s, %d keys: slot %d holds key %d, want %d", name, count, slot, keys[slot], key)
					}
				}
				if again, _ := Build(count, hash, budget); !reflect.DeepEqual(f, again) {
					t.Errorf("%s, %d keys: a second build differs", name, count)
				}
				if count == 30000 && !budget.Shifts && (f.Slots > count*102/100 || len(f.Pilots) > count*35/100) {
					t.Errorf("%s: %d slots and %d pilots for %d keys", name, f.Slots, len(f.Pilots), count)
				}
			}
		}
	}
}
