package ledger

import (
	"encoding/binary"
	"reflect"
)

// version goes into the name of a ledger's file. Two releases may serve one
// conversation, the user's own and a project's copy. If they shared a file, each
// would wipe the other's record of a hold, and hold the retry again.
// Raise it with any change to the fields of a record, or to what they mean.
const version = "ledger 4"

// A record is stored as its values in the order of its fields, all of which must be
// exported. Each value opens with a varint. That is all of a number or a boolean,
// and the length of a string, a struct or a list, whose content follows.
//
// No library does this, because each of them first builds tables for the types,
// and the hook is a new process for every event. On an event of 2.7 ms that added
// 1.0 ms with encoding/json, 1.1 ms with encoding/gob and 0.6 ms with fxamacker/cbor.

func marshal(record any) string { return string(appendValue(nil, reflect.ValueOf(record))) }

func appendValue(b []byte, v reflect.Value) []byte {
	switch v = reflect.Indirect(v); v.Kind() {
	case reflect.Struct, reflect.Slice, reflect.Array:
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

// unmarshal returns the record that text holds, or else a zero one.
func unmarshal[T any](text string) *T {
	record := new(T)
	if !readValue(&text, reflect.ValueOf(record).Elem()) || text != "" {
		return new(T)
	}
	return record
}

// readValue takes a value off the start of text, and reports whether it fits v.
func readValue(text *string, v reflect.Value) bool {
	if v.Kind() == reflect.Pointer {
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	number, size := binary.Varint([]byte((*text)[:min(len(*text), binary.MaxVarintLen64)]))
	if size <= 0 {
		return false
	}
	*text = (*text)[size:]
	isLength := number >= 0 && number <= int64(len(*text))
	switch v.Kind() {
	case reflect.Struct, reflect.Slice, reflect.Array:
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
