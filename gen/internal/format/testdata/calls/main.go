// This program reads calls of accessors in JSON, and prints a line for each.
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"strings"
)

func main() {
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	for in := json.NewDecoder(os.Stdin); in.More(); {
		var c struct {
			Func string
			Args []json.RawMessage
		}
		if err := in.Decode(&c); err != nil {
			panic(err)
		}
		fmt.Fprintln(out, call(reflect.ValueOf(accessors[c.Func]), c.Args))
	}
}

func call(accessor reflect.Value, encoded []json.RawMessage) (printed string) {
	var yielded strings.Builder
	args := make([]reflect.Value, accessor.Type().NumIn())
	for i := range args {
		t := accessor.Type().In(i)
		if t.Kind() == reflect.Func { // All's yield
			args[i] = reflect.MakeFunc(t, func(entry []reflect.Value) []reflect.Value {
				yielded.WriteString(spell(entry))
				return []reflect.Value{reflect.ValueOf(true)}
			})
			continue
		}
		args[i] = reflect.New(t).Elem()
		if err := json.Unmarshal(encoded[i], args[i].Addr().Interface()); err != nil {
			panic(err)
		}
	}
	defer func() {
		if reason := recover(); reason == "solver" {
			printed = "solver"
		} else if reason != nil {
			printed = "panic"
		}
	}()
	results := accessor.Call(args)
	printed = yielded.String() + spell(results)
	for _, result := range results {
		spoil(result) // which the next call would show, if it were the table's own
	}
	return printed
}

func spell(values []reflect.Value) (printed string) {
	for _, v := range values {
		printed += fmt.Sprintf("%v;", reflect.Indirect(v))
	}
	return printed
}

// spoil clears every slice in a value.
func spoil(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for i := 0; i < v.NumField(); i++ {
			spoil(v.Field(i))
		}
	case reflect.Slice:
		for i := 0; i < v.Len(); i++ {
			spoil(v.Index(i))
		}
		v.Clear()
	}
}
