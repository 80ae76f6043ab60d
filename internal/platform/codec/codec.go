// Package codec turns the hook's own records into bytes and back.
//
// A record is stored as its values in the order of its fields, all of which must be exported.
// Each value opens with a varint. That is all of a number, a boolean or a time, which is kept to
// the millisecond. It is whether a pointer is set, and the length of a string, a struct, a list
// or a map, whose content follows. Maps have strings for keys.
//
// No library does this, because each of them first builds tables for the types,
// and the hook is a new process for every event. On an event of 2.7 ms that added
// 1.0 ms with encoding/json, 1.1 ms with encoding/gob and 0.6 ms with fxamacker/cbor.
package codec

import (
	"encoding/binary"
	"reflect"
	"slices"
	"strings"
	"time"
)

// Marshal returns the text of the record that a pointer leads to. Equal records have equal texts.
func Marshal(record any) string { return string(appendValue(nil, reflect.ValueOf(record).Elem())) }

func appendValue(b []byte, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.Pointer:
		if v.IsNil() {
			return binary.AppendVarint(b, 0)
		}
		return appendValue(binary.AppendVarint(b, 1), v.Elem())
	case reflect.Map:
		keys := v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
		b = binary.AppendVarint(b, int64(len(keys)))
		for _, key := range keys {
			b = appendValue(appendValue(b, key), v.MapIndex(key))
		}
		return b
	case reflect.Struct, reflect.Slice, reflect.Array:
		if v.Type() == reflect.TypeFor[time.Time]() {
			return binary.AppendVarint(b, v.Interface().(time.Time).UnixMilli())
		}
		n, part := parts(v)
		b = binary.AppendVarint(b, int64(n))
		for i := range n {
			b = appendValue(b, part(i))
		}
		return b
	case reflect.String:
		return append(binary.AppendVarint(b, int64(v.Len())), v.String()...)
	case reflect.Bool:
		if v.Bool() {
			return binary.AppendVarint(b, 1)
		}
		return binary.AppendVarint(b, 0)
	case reflect.Uint64:
		return binary.AppendVarint(b, int64(v.Uint()))
	}
	return binary.AppendVarint(b, v.Int())
}

// parts returns the number of a struct's fields or a list's items, and a way to each.
func parts(v reflect.Value) (int, func(int) reflect.Value) {
	if v.Kind() == reflect.Struct {
		return v.NumField(), v.Field
	}
	return v.Len(), v.Index
}

// Unmarshal returns the record that text holds, or else a zero one.
func Unmarshal[T any](text string) *T {
	record := new(T)
	if !readValue(&text, reflect.ValueOf(record).Elem()) || text != "" {
		return new(T)
	}
	return record
}

// readValue takes a value off the start of text, and reports whether it fits v.
func readValue(text *string, v reflect.Value) bool {
	number, size := binary.Varint([]byte((*text)[:min(len(*text), binary.MaxVarintLen64)]))
	if size <= 0 {
		return false
	}
	*text = (*text)[size:]
	isLength := number >= 0 && number <= int64(len(*text))
	switch v.Kind() {
	case reflect.Pointer:
		if number != 0 {
			v.Set(reflect.New(v.Type().Elem()))
			return readValue(text, v.Elem())
		}
	case reflect.Map:
		return isLength && readMap(text, v, int(number))
	case reflect.Struct, reflect.Slice, reflect.Array:
		if v.Type() == reflect.TypeFor[time.Time]() {
			v.Set(reflect.ValueOf(time.UnixMilli(number)))
			return true
		}
		return isLength && readParts(text, v, int(number))
	case reflect.String:
		if !isLength {
			return false
		}
		v.SetString((*text)[:number])
		*text = (*text)[number:]
	case reflect.Bool:
		v.SetBool(number != 0)
	case reflect.Uint64:
		v.SetUint(uint64(number))
	default:
		v.SetInt(number)
	}
	return true
}

// readMap makes a map even if it stays empty.
func readMap(text *string, v reflect.Value, stored int) bool {
	v.Set(reflect.MakeMap(v.Type()))
	for range stored {
		key, item := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		if !readValue(text, key) || !readValue(text, item) {
			return false
		}
		v.SetMapIndex(key, item)
	}
	return true
}

func readParts(text *string, v reflect.Value, stored int) bool {
	if v.Kind() == reflect.Slice {
		v.Grow(stored)
		v.SetLen(stored)
	}
	n, part := parts(v)
	for i := range n {
		if !readValue(text, part(i)) {
			return false
		}
	}
	return n == stored
}
