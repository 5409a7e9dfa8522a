//go:build go1.21

package driver

import (
	"os"
	"reflect"
	"slices"
	"strings"
)

// freezeAll does the job of a frozen table, and those that follow it, which read the same results. All
// are saved before any is verified, so no verifier can change an answer, and the generator can name the
// entry at fault. A follower that fails leaves that in its own directory.
func freezeAll(leader *worker, stop <-chan os.Signal) *Failure {
	first := &freezer{worker: leader}
	var results []reflect.Value
	if failure := first.await(stop, func() *Failure { return first.saveSource(&results) }); failure != nil {
		return failure
	}
	var followers []*freezer
	for n := 0; n < int(leader.job.Followers); n++ {
		workers, err := hire(leader.dir.Follower(n), leader.tables)
		if err != nil {
			return broken(err)
		}
		f := &freezer{worker: workers[0]}
		if failure := f.await(stop, func() *Failure { return f.saveSource(&results) }); failure == nil {
			followers = append(followers, f)
		} else if failure == stopped || f.dir.writeFailure(*failure) != nil {
			return failure
		}
	}
	if failure := first.await(stop, first.finish); failure != nil {
		return failure
	}
	for _, f := range followers {
		if failure := f.await(stop, f.finish); failure != nil { // and it may hold a lock that the rest need
			return broken(f.dir.writeFailure(*failure))
		}
	}
	return nil
}

func (f *freezer) await(stop <-chan os.Signal, work func() *Failure) *Failure {
	return await([]*worker{f.worker}, stop, func(*worker) *Failure { return work() })
}

// saveSource saves every entry, and takes the copies that the verifier is given. results are those of the
// call that all the tables start from, once that is made.
func (f *freezer) saveSource(results *[]reflect.Value) *Failure {
	if *results == nil {
		if failure := f.setUp(); failure != nil {
			return failure
		}
	}
	f.enter(Listing)
	var err error
	if *results == nil || !f.table.Source.IsCalled {
		*results, err = f.table.Source.start()
	}
	if err == nil {
		f.source, err = f.table.Source.follow(*results)
	}
	if err != nil {
		return f.failure(Returned, err.Error())
	}
	f.answer = reflect.New(f.table.answerType()).Elem()
	f.encode = encoderFor(f.answer.Type())
	f.encoder.bytesLeft = f.job.MaxBytes
	f.encoder.valuesLeft = f.job.MaxValues
	save, checks := f.saveList, f.listChecks
	if f.source.Kind() == reflect.Map {
		save, checks = f.saveMap, f.mapChecks
	}
	if f.table.Span != nil {
		checks = f.spanChecks
	}
	if failure := save(); failure != nil {
		return failure
	}
	f.verifies = f.job.Verify && f.table.Verifier != nil
	if f.verifies || f.hasNil && !f.table.OnDemand { // a circle's first pass need not be exact
		f.checkAll = checks()
	}
	f.enter(Idle)
	return nil
}

// finish checks what is saved.
func (f *freezer) finish() *Failure {
	if f.checkAll != nil {
		if failure := f.checkAll(); failure != nil {
			return failure
		}
	}
	f.enter(Finished)
	return nil
}

// A freezer saves and checks the entries of one source.
type freezer struct {
	*worker
	source   reflect.Value
	hasNil   bool // some answer is a nil pointer
	verifies bool
	checkAll func() *Failure // nil if there is nothing to check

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
	f.hasNil = f.hasNil || isNilPointer(f.answer)
	f.encode(&f.encoder, f.answer)
	if failure := f.checkLimits(); failure != nil {
		return failure
	}
	f.entry = f.done
	return f.save(1, f.encoder.data)
}

// mapChecks returns a function that goes through the entries in ascending order.
func (f *freezer) mapChecks() func() *Failure {
	k := f.table.newKey()
	entries := sortEntries(f.source)
	if f.verifies && sharesMemory(f.answer.Type()) {
		for i, e := range entries {
			entries[i].answer = copyOf(e.answer)
		}
	}
	return func() *Failure {
		for number, e := range entries {
			k.value.Set(e.key)
			if failure := f.check(number, k.inputs, e.answer); failure != nil {
				return failure
			}
		}
		return nil
	}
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
	verifier := reflect.ValueOf(f.table.Verifier)
	args := append(slices.Clip(inputs), answer)
	for i, arg := range args {
		if want := verifier.Type().In(i); arg.Type() != want { // as for an index beside nested maps
			args[i] = arg.Convert(want)
		}
	}
	if err, _ := verifier.Call(args)[0].Interface().(error); err != nil {
		return f.failure(Returned, err.Error())
	}
	return nil
}
