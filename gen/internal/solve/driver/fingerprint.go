//go:build go1.21

package driver

import (
	"hash/fnv"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
)

// A frozen source is read in two processes: one lists its keys, and the other takes its
// answers. Each takes a fingerprint of all of it, so that no table mixes two readings.

func (d Dir) fingerprint() string { return filepath.Join(string(d), "fingerprint") }

// Fingerprint returns the one that a listing took, or 0 if it took none.
func (d Dir) Fingerprint() uint64 {
	text, _ := os.ReadFile(d.fingerprint())
	fingerprint, _ := strconv.ParseUint(string(text), 10, 64)
	return fingerprint
}

// readFrozen reads a frozen source, once for the whole job. A listing saves its
// fingerprint, and the job after that compares it.
func (w *worker) readFrozen() *Failure {
	w.enter(Listing)
	source, err := w.table.readSource()
	if err != nil {
		return w.failure(Returned, err.Error())
	}
	variable := reflect.New(source.Type())
	variable.Elem().Set(source)
	w.table.Source = variable.Interface()
	w.enter(Idle)

	fingerprint := fingerprintOf(source, w.job.MaxBytes)
	if w.job.List {
		return broken(os.WriteFile(w.dir.fingerprint(), strconv.AppendUint(nil, fingerprint, 10), 0o600))
	}
	if fingerprint != w.job.Fingerprint {
		return w.failure(Unrepeatable, "")
	}
	return nil
}

// fingerprintOf hashes a map, a slice or an array, whatever the order of a map. It is 0 for
// one of over maxBytes, which is going to be refused.
func fingerprintOf(source reflect.Value, maxBytes int64) uint64 {
	e := &encoder{bytesLeft: maxBytes, valuesLeft: maxBytes}
	value := reflect.New(source.Type().Elem()).Elem()
	encodeValue := encoderFor(value.Type())
	var sum uint64
	if source.Kind() != reflect.Map {
		for i := 0; i < source.Len() && e.fits(); i++ {
			value.Set(source.Index(i))
			encodeValue(e, value)
			sum = scramble(sum + e.takeHash())
		}
	} else {
		key := reflect.New(source.Type().Key()).Elem()
		encodeKey := encoderFor(key.Type())
		for entries := source.MapRange(); e.fits() && entries.Next(); {
			key.SetIterKey(entries)
			value.SetIterValue(entries)
			encodeKey(e, key)
			encodeValue(e, value)
			sum += scramble(e.takeHash())
		}
	}
	if !e.fits() {
		return 0
	}
	return sum
}

// takeHash hashes what is encoded, and forgets it.
func (e *encoder) takeHash() uint64 {
	hash := fnv.New64a()
	hash.Write(e.data)
	e.data = e.data[:0]
	return hash.Sum64()
}

// scramble spreads each bit of a hash over the others, so that changes to two entries do
// not cancel in a sum.
func scramble(h uint64) uint64 {
	const odd = 0x9E3779B97F4A7C15
	h = (h ^ h>>32) * odd
	return h ^ h>>32
}
