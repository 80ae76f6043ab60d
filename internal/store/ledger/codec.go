package ledger

import (
	"reflect"
	"strconv"
	"strings"
)

// version goes into the name of a ledger's file. Two releases may serve one
// conversation, the user's own and a project's copy. If they shared a file, each
// would wipe the other's record of a hold, and hold the retry again.
// Raise it with any change to the fields of a record, or to what they mean.
const version = "ledger 3"

// A record is stored as its values in the order of its fields, each followed by
// a space: numbers in decimal, strings quoted, and structs and lists after their
// length. All of its fields must be exported.
//
// No library does this, because each of them first builds tables for the types,
// and the hook is a new process for every event. On an event of 2.7 ms that added
// 1.0 ms with encoding/json, 1.1 ms with encoding/gob and 0.6 ms with fxamacker/cbor.

func marshal(record any) string { return string(appendValue(nil, reflect.ValueOf(record))) }

func appendValue(b []byte, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.Pointer:
		return appendValue(b, v.Elem())
	case reflect.Struct, reflect.Slice, reflect.Array:
		n, part := parts(v)
		b = append(strconv.AppendInt(b, int64(n), 10), ' ')
		for i := range n {
			b = appendValue(b, part(i))
		}
		return b
	case reflect.String:
		b = appendQuoted(b, v.String())
	case reflect.Bool:
		b = append(b, strconv.FormatBool(v.Bool())[0])
	case reflect.Uint64:
		b = strconv.AppendUint(b, v.Uint(), 10)
	default:
		b = strconv.AppendInt(b, v.Int(), 10)
	}
	return append(b, ' ')
}

// appendQuoted is strconv.AppendQuote, with a short cut for the usual string.
func appendQuoted(b []byte, s string) []byte {
	for i := range len(s) {
		if s[i] < ' ' || s[i] > '~' || s[i] == '"' || s[i] == '\\' {
			return strconv.AppendQuote(b, s)
		}
	}
	return append(append(append(b, '"'), s...), '"')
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

func readValue(text *string, v reflect.Value) bool {
	if v.Kind() == reflect.Pointer {
		v.Set(reflect.New(v.Type().Elem()))
		v = v.Elem()
	}
	word, _, _ := strings.Cut(*text, " ")
	if v.Kind() == reflect.String {
		word, _ = strconv.QuotedPrefix(*text)
	}
	*text = strings.TrimPrefix((*text)[len(word):], " ")
	switch v.Kind() {
	case reflect.Struct, reflect.Slice, reflect.Array:
		n, err := strconv.Atoi(word)
		return err == nil && readParts(text, v, n)
	case reflect.String:
		s, err := strconv.Unquote(word)
		v.SetString(s)
		return err == nil
	case reflect.Bool:
		v.SetBool(word == "t")
		return word == "t" || word == "f"
	case reflect.Uint64:
		n, err := strconv.ParseUint(word, 10, 64)
		v.SetUint(n)
		return err == nil
	}
	n, err := strconv.ParseInt(word, 10, 64)
	v.SetInt(n)
	return err == nil
}

func readParts(text *string, v reflect.Value, stored int) bool {
	if v.Kind() == reflect.Slice && stored > 0 && stored <= len(*text) {
		v.Grow(stored)
		v.SetLen(stored)
	}
	n, part := parts(v)
	for i := range n {
		if n != stored || !readValue(text, part(i)) {
			return false
		}
	}
	return n == stored
}
