package main

import (
	"fmt"
	"math/rand"
	"reflect"
	"testing"
)

var compared int

// leavesOf lists the integers and bools in an addressable key.
func leavesOf(v reflect.Value) (leaves []reflect.Value) {
	switch v.Kind() {
	case reflect.Array:
		for i := 0; i < v.Len(); i++ {
			leaves = append(leaves, leavesOf(v.Index(i))...)
		}
	case reflect.Struct:
		for i := 0; i < v.NumField(); i++ {
			if v.Type().Field(i).Name != "_" {
				leaves = append(leaves, leavesOf(v.Field(i))...)
			}
		}
	default:
		leaves = append(leaves, reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem())
	}
	return leaves
}

func get(v reflect.Value) uint64 {
	switch {
	case v.CanInt():
		return uint64(v.Int())
	case v.CanUint():
		return v.Uint()
	case v.Bool():
		return 1
	}
	return 0
}

func set(v reflect.Value, word uint64) {
	switch {
	case v.CanInt():
		v.SetInt(int64(word))
	case v.CanUint():
		v.SetUint(word)
	default:
		v.SetBool(word&1 == 1)
	}
}

// makeMap gives each leaf a range of its own, from a single value to all of its type.
func makeMap[K comparable](seed int64, size int) map[K]uint16 {
	random, m := rand.New(rand.NewSource(seed)), map[K]uint16{}
	for n := 0; n < size; n++ {
		var key K
		ranges := rand.New(rand.NewSource(seed))
		for _, leaf := range leavesOf(reflect.ValueOf(&key).Elem()) {
			bits := []int{0, 1, 2, 3, 5, 13, 30, 64}[ranges.Intn(8)]
			if leaf.Kind() == reflect.Int { // which must fit on 386
				bits = min(bits, 30)
			}
			base := []int64{0, 0, -3, 100}[ranges.Intn(4)]
			set(leaf, uint64(base)+random.Uint64()>>(64-bits))
		}
		m[key] = uint16(1 + random.Intn(1000))
	}
	return m
}

func isBefore[K any](a, b K) bool {
	others := leavesOf(reflect.ValueOf(&b).Elem())
	for i, leaf := range leavesOf(reflect.ValueOf(&a).Elem()) {
		if x, y := get(leaf), get(others[i]); x != y {
			return leaf.CanInt() && int64(x) < int64(y) || !leaf.CanInt() && x < y
		}
	}
	return false
}

// call gives the answer of an accessor under any outside, or 0 for a miss.
func call(accessor reflect.Value, args ...reflect.Value) (answer uint64) {
	defer func() { _ = recover() }()
	results := accessor.Call(args)
	isFound := results[0].Uint() != 0
	if len(results) == 2 && isFound != (results[1].Kind() == reflect.Bool == !results[1].IsZero()) {
		return 1 << 20 // no answer has this
	}
	return results[0].Uint()
}

// compareKeys probes every key, and those that differ from one in a single leaf: by one, or in
// any bit, which is mostly one that no key uses.
func compareKeys[K comparable](name string, want map[K]uint16, accessor any, all func(func(K, uint16) bool)) {
	probe := func(key K) {
		if got := call(reflect.ValueOf(accessor), reflect.ValueOf(key)); got != uint64(want[key]) {
			panic(fmt.Sprintf("%s(%v) = %d, want %d", name, key, got, want[key]))
		}
	}
	var last K
	probe(last)
	listed := 0
	all(func(key K, answer uint16) bool {
		if answer != want[key] || listed > 0 && !isBefore(last, key) {
			panic(fmt.Sprintf("%s lists %v: %d after %v", name, key, answer, last))
		}
		last = key
		listed++
		probe(key)
		for _, leaf := range leavesOf(reflect.ValueOf(&key).Elem()) {
			word := get(leaf)
			near := []uint64{word + 1, word - 1}
			for bit := 0; listed <= 3 && bit < 8*int(leaf.Type().Size()); bit++ {
				near = append(near, word^1<<bit)
			}
			for _, other := range near {
				set(leaf, other)
				probe(key)
			}
			set(leaf, word)
		}
		return true
	})
	if listed != len(want) {
		panic(fmt.Sprintf("%s lists %d of %d", name, listed, len(want)))
	}
	if lookUp, ok := accessor.(func(K) (uint16, bool)); ok && testing.AllocsPerRun(1, func() { lookUp(last) }) != 0 {
		panic(name + " allocates")
	}
	compared++
}

// makeList gives each slice in a T its length, and each answer a value.
func makeList[T any](lengths ...int) (list T) {
	next := uint64(0)
	var fill func(v reflect.Value, lengths []int)
	fill = func(v reflect.Value, lengths []int) {
		if len(lengths) == 0 {
			next++
			v.SetUint(1 + next*next%1000)
			return
		}
		if v.Kind() == reflect.Slice {
			v.Set(reflect.MakeSlice(v.Type(), lengths[0], lengths[0]))
		}
		for i := 0; i < v.Len(); i++ {
			fill(v.Index(i), lengths[1:])
		}
	}
	fill(reflect.ValueOf(&list).Elem(), lengths)
	return list
}

// compareList probes every index, and one beyond each end of each dimension.
func compareList(name string, list, accessor, all any) {
	lookUp := reflect.ValueOf(accessor)
	answerAt := func(args []reflect.Value) uint64 {
		v := reflect.ValueOf(list)
		for _, arg := range args {
			if get(arg) >= uint64(v.Len()) {
				return 0
			}
			v = v.Index(int(get(arg)))
		}
		return v.Uint()
	}
	listed := uint64(0)
	yield := reflect.MakeFunc(reflect.TypeOf(all).In(0), func(entry []reflect.Value) []reflect.Value {
		args, answer := entry[:len(entry)-1], entry[len(entry)-1].Uint()
		listed++
		if answer != 1+listed*listed%1000 || answer != answerAt(args) {
			panic(fmt.Sprintf("%s lists %d as entry %d", name, answer, listed))
		}
		for i, arg := range args {
			for _, word := range []uint64{get(arg) - 1, get(arg) + 1, get(arg)} {
				args[i] = reflect.New(arg.Type()).Elem()
				set(args[i], word)
				if got := call(lookUp, args...); got != answerAt(args) {
					panic(fmt.Sprintf("%s gives %d near entry %d", name, got, listed))
				}
			}
		}
		return []reflect.Value{reflect.ValueOf(true)}
	})
	reflect.ValueOf(all).Call([]reflect.Value{yield})
	entries := 1
	for v := reflect.ValueOf(list); !v.CanUint(); v = v.Index(0) {
		entries *= v.Len()
	}
	if listed != uint64(entries) {
		panic(fmt.Sprintf("%s lists %d of %d", name, listed, entries))
	}
	compared++
}
