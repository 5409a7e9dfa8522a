//go:build go1.21

package driver

import (
	"reflect"
	"slices"
	"strings"
)

// freeze is a worker's whole job for a frozen source. It saves every entry before it
// verifies any, so the generator can name the one at fault. The verifier is given copies from before
// its first call, since it may change the source.
func (w *worker) freeze() *Failure {
	w.enter(Listing)
	source, err := w.table.readSource()
	if err != nil {
		return w.failure(Returned, err.Error())
	}
	f := &freezer{worker: w, source: source}
	w.answer = reflect.New(w.table.answerType()).Elem()
	w.encode = encoderFor(w.answer.Type())
	w.encoder.bytesLeft = w.job.MaxBytes
	w.encoder.valuesLeft = w.job.MaxValues
	save, check := f.saveList, f.checkList
	if source.Kind() == reflect.Map {
		save, check = f.saveMap, f.checkMap
	}
	if failure := save(); failure != nil {
		return failure
	}
	if failure := flush([]*worker{w}); failure != nil {
		return failure
	}
	f.verifies = w.job.Verify && w.table.Verifier != nil
	if f.verifies || f.hasNil && !w.table.OnDemand { // a circle's first pass need not be exact
		if failure := check(); failure != nil {
			return failure
		}
	}
	w.enter(Listed)
	return nil
}

// A freezer saves and checks the entries of one source.
type freezer struct {
	*worker
	source   reflect.Value
	hasNil   bool // some answer is a nil pointer
	verifies bool

	// These are for a slice or an array.
	domain     *Domain
	flatValues int64 // of an answer
}

// saveMap saves each key with its answer, in any order.
func (f *freezer) saveMap() *Failure {
	if int64(f.source.Len()) > f.job.Entries {
		return f.failure(TooManyKeys, "")
	}
	k := f.table.newKey()
	encodeKey := encoderFor(k.value.Type())
	for entries := f.source.MapRange(); entries.Next(); {
		k.value.SetIterKey(entries)
		f.answer.SetIterValue(entries)
		f.encoder.data = f.encoder.data[:0]
		encodeKey(&f.encoder, k.value)
		if failure := f.saveAnswer(); failure != nil {
			return failure
		}
	}
	return nil
}

// saveAnswer adds the answer to what is encoded, and saves that as the next entry.
func (f *freezer) saveAnswer() *Failure {
	if isNilPointer(f.answer) {
		f.hasNil = true
		f.answer.Set(reflect.New(f.answer.Type().Elem()))
	}
	f.encode(&f.encoder, f.answer)
	if failure := f.checkLimits(); failure != nil {
		return failure
	}
	f.entry = f.done
	return f.save(1, f.encoder.data)
}

// checkMap goes through the entries in ascending order.
func (f *freezer) checkMap() *Failure {
	k := f.table.newKey()
	entries := sortEntries(f.source)
	if f.verifies && sharesMemory(f.answer.Type()) {
		for i, e := range entries {
			entries[i].answer = copyOf(e.answer)
		}
	}
	for number, e := range entries {
		k.value.Set(e.key)
		if failure := f.check(number, k.inputs, e.answer); failure != nil {
			return failure
		}
	}
	return nil
}

type mapEntry struct {
	key, answer reflect.Value
	text        string // that sorts as the key does, and far faster than reflection would
}

// sortEntries lists a map in ascending order.
func sortEntries(source reflect.Value) []mapEntry {
	sorted := make([]mapEntry, 0, source.Len())
	var text []byte
	for entries := source.MapRange(); entries.Next(); {
		key := entries.Key()
		text = appendSortable(text[:0], key)
		sorted = append(sorted, mapEntry{key: key, answer: entries.Value(), text: string(text)})
	}
	slices.SortFunc(sorted, func(a, b mapEntry) int { return strings.Compare(a.text, b.text) })
	return sorted
}

// check refuses a nil answer, and calls any verifier with the inputs and the answer.
func (f *freezer) check(entry int, inputs []reflect.Value, answer reflect.Value) *Failure {
	f.entry = entry
	f.enter(Solving)
	if isNilPointer(answer) {
		return f.failure(NilAnswer, "")
	}
	if !f.verifies {
		return nil
	}
	f.enter(Verifying)
	args := append(slices.Clip(inputs), answer)
	if err, _ := reflect.ValueOf(f.table.Verifier).Call(args)[0].Interface().(error); err != nil {
		return f.failure(Returned, err.Error())
	}
	return nil
}
