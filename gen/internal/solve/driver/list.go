//go:build go1.21

package driver

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// This file serves a frozen slice or array, of one dimension or several.

// lengthsOf measures a list, to a depth of dimensions. It must be rectangular unless it is too large.
func lengthsOf(list reflect.Value, dimensions int) ([]int64, error) {
	lengths := make([]int64, dimensions)
	for first, depth := list, 0; depth < dimensions; depth++ {
		lengths[depth] = int64(first.Len())
		if first.Len() == 0 {
			break
		}
		first = first.Index(0)
	}
	rows := countRows(lengths)
	if rows > maxEntries && slices.Contains(lengths, 0) {
		return nil, fmt.Errorf("it has %.0f empty rows; give an empty list", rows)
	}
	if rows > maxEntries { // shared rows make that cheap to build, but not to go through
		return lengths, nil
	}
	if path, length, depth := oddRow(list, lengths[:rowDepth(list.Type(), dimensions)+1]); depth > 0 {
		return nil, fmt.Errorf("its row %s has %d elements, where %s has %d; "+
			"give them one length, or name fewer params, so that the answer is a slice",
			path, length, strings.Repeat("[0]", depth), lengths[depth])
	}
	return lengths, nil
}

// maxEntries is the most that any table has.
const maxEntries = 1 << 28

// countRows multiplies the lengths up to the first that is 0, in a type that cannot overflow.
func countRows(lengths []int64) float64 {
	rows := 1.0
	for _, length := range lengths {
		rows *= float64(max(length, 1))
	}
	return rows
}

// oddRow finds the first list beneath one that has another length than it should. depth is 0 if
// there is none.
func oddRow(list reflect.Value, lengths []int64) (path string, length, depth int) {
	for i := 0; len(lengths) > 1 && i < list.Len(); i++ {
		row := list.Index(i)
		if int64(row.Len()) != lengths[1] {
			return fmt.Sprintf("[%d]", i), row.Len(), 1
		}
		if path, length, depth := oddRow(row, lengths[1:]); depth > 0 {
			return fmt.Sprintf("[%d]%s", i, path), length, depth + 1
		}
	}
	return "", 0, 0
}

// rowDepth is the last dimension that is a slice, or 0. The answers beneath each list at that
// depth are side by side in memory.
func rowDepth(list reflect.Type, dimensions int) (depth int) {
	for i := 0; i < dimensions; i++ {
		if list.Kind() == reflect.Slice {
			depth = i
		}
		list = list.Elem()
	}
	return depth
}

// domainOf returns the indexes of a list with some lengths.
func domainOf(lengths []int64) *Domain {
	var records []byte
	for _, length := range lengths {
		records = AppendRange(records, 0, uint64(length-1))
	}
	return ParseDomain(records)
}

// elementAt indexes a list with the first inputs, as many as dimensions. The result is invalid if one is out of range.
func elementAt(list reflect.Value, in *Inputs, dimensions int) reflect.Value {
	for _, index := range in.Words[:dimensions] {
		if index >= uint64(list.Len()) {
			return reflect.Value{}
		}
		list = list.Index(int(index))
	}
	return list
}

// saveList saves the lengths, and then the answers in order.
func (f *freezer) saveList() *Failure {
	lengths, err := lengthsOf(f.source, f.table.Dimensions)
	if err != nil {
		return f.failure(Returned, err.Error())
	}
	if err := f.dir.writeLengths(lengths); err != nil {
		return broken(err)
	}
	f.domain = domainOf(lengths)
	if slices.Contains(lengths, 0) {
		return nil
	}
	if countRows(lengths) > float64(f.job.Entries) {
		return f.failure(TooManyKeys, "")
	}
	f.source = addressable(f.source)
	f.flatValues = flatValues(f.answer.Type())
	return f.saveRows(f.source, rowDepth(f.source.Type(), len(lengths)), f.domain.count())
}

// saveRows saves the count answers beneath a list, whose rows are at some depth.
func (f *freezer) saveRows(list reflect.Value, depth, count int) *Failure {
	if depth == 0 {
		return f.saveRow(list.Index(0).Addr().UnsafePointer(), count)
	}
	for i := 0; i < list.Len(); i++ {
		if failure := f.saveRows(list.Index(i), depth-1, count/list.Len()); failure != nil {
			return failure
		}
	}
	return nil
}

// saveRow saves count answers that are side by side in memory.
func (f *freezer) saveRow(first unsafe.Pointer, count int) *Failure {
	size := int(f.answer.Type().Size())
	if f.flatValues > 0 {
		return f.saveFlat(unsafe.Slice((*byte)(first), count*size), size)
	}
	for i := 0; i < count; i++ {
		f.answer.Set(reflect.NewAt(f.answer.Type(), unsafe.Add(first, i*size)).Elem())
		f.encoder.data = f.encoder.data[:0]
		if failure := f.saveAnswer(); failure != nil {
			return failure
		}
	}
	return nil
}

// saveFlat saves memory as it is, since that is the encoding of its answers.
func (f *freezer) saveFlat(memory []byte, size int) *Failure {
	f.encoder.spend(int64(len(memory)), int64(len(memory)/size)*f.flatValues)
	if failure := f.checkLimits(); failure != nil {
		return failure
	}
	for len(memory) > 0 {
		count := min(len(memory)/size, bufferBytes/size+1)
		f.entry = f.done
		if failure := f.save(count, memory[:count*size]); failure != nil {
			return failure
		}
		memory = memory[count*size:]
	}
	return nil
}

// listChecks returns a function that goes through the entries in order.
func (f *freezer) listChecks() func() *Failure {
	var inputs []reflect.Value
	if f.verifies {
		verifier := reflect.ValueOf(f.table.Verifier)
		inputs = arguments(verifier, &f.inputs, verifier.Type().NumIn()-1)
		f.source = copyOf(f.source)
	}
	return func() *Failure {
		ranges := f.domain
		if f.table.IsSplit {
			ranges, _ = f.dir.readDomain(f.table.ID)
		}
		var indexes Inputs
		// Where the counts differ, the generator refuses the table.
		for entry, count := 0, f.domain.count(); entry < count && count == ranges.count(); entry++ {
			f.domain.Inputs(entry, &indexes)
			ranges.Inputs(entry, &f.inputs)
			for i, input := range inputs {
				setInput(input, &f.inputs, i)
			}
			if failure := f.check(entry, inputs, elementAt(f.source, &indexes, f.table.Dimensions)); failure != nil {
				return failure
			}
		}
		return nil
	}
}
