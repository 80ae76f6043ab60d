package journal

import (
	"strconv"
	"strings"
	"time"
)

// A record is one line of tab-separated fields:
//
//	time took host session [agent tool tokens {verb rule file why}]
//
// Numbers are in base 36: the time in milliseconds since 1970, the duration in
// microseconds. A silent record ends after the session. A field is a quoted Go
// string if it could otherwise be misread.
//
// Notes follow the acts, in the same form. An act with a value, tokens or a line is
// followed by four more fields: "+", the value, the tokens and the line, which may be empty.
const (
	moreOfAct = "+"

	silentFields = 4
	headFields   = 7
	actFields    = 4

	// These bound a line, whatever a host or a repository sends.
	maxField = 512
	maxActs  = 128
)

func encode(r Record) []byte {
	b := make([]byte, 0, 256)
	b = strconv.AppendInt(b, r.Time.UnixMilli(), 36)
	b = appendFields(b, strconv.FormatInt(r.Took.Microseconds(), 36), r.Host, r.Session)
	if !r.Silent() || len(r.Notes) > 0 {
		b = appendFields(b, r.Agent, r.Tool, strconv.FormatInt(int64(r.Tokens), 36))
		b = appendActs(appendActs(b, r.Acts), r.Notes)
	}
	return append(b, '\n')
}

func appendActs(b []byte, acts []Act) []byte {
	for _, a := range acts[:min(len(acts), maxActs)] {
		b = appendFields(b, string(a.Verb), a.Rule, a.File, a.Why)
		if a.Value != "" || a.Tokens > 0 || a.Line > 0 {
			tokens, line := strconv.FormatInt(int64(a.Tokens), 36), strconv.FormatInt(int64(a.Line), 36)
			b = appendFields(b, moreOfAct, a.Value, tokens, line)
		}
	}
	return b
}

func appendFields(b []byte, fields ...string) []byte {
	for _, field := range fields {
		if len(field) > maxField {
			field = strings.ToValidUTF8(field[:maxField], "")
		}
		b = append(b, '\t')
		if strings.ContainsAny(field, "\t\n\"") {
			b = strconv.AppendQuote(b, field)
		} else {
			b = append(b, field...)
		}
	}
	return b
}

// decode reads a line without its newline. It fails on one that a full disk
// or a crash has torn.
func decode(line string) (r Record, ok bool) {
	f := strings.Split(line, "\t")
	if len(f) != silentFields && (len(f) < headFields || (len(f)-headFields)%actFields != 0) {
		return r, false
	}
	ok = true
	for i := range f {
		if strings.HasPrefix(f[i], `"`) {
			text, err := strconv.Unquote(f[i])
			f[i], ok = text, ok && err == nil
		}
	}
	number := func(s string) int64 {
		n, err := strconv.ParseUint(s, 36, 47) // as a time, before the year 9999
		ok = ok && err == nil
		return int64(n)
	}
	r.Time, r.Took = time.UnixMilli(number(f[0])), time.Duration(number(f[1]))*time.Microsecond
	r.Host, r.Session = f[2], f[3]
	if len(f) > silentFields {
		r.Agent, r.Tool, r.Tokens = f[4], f[5], int(number(f[6]))
		for a := f[headFields:]; len(a) > 0; a = a[actFields:] {
			act := Act{Verb: Verb(a[0]), Rule: a[1], File: a[2], Why: a[3]}
			if len(a) > actFields && a[actFields] == moreOfAct {
				a = a[actFields:]
				act.Value, act.Tokens, act.Line = a[1], int(number(a[2])), int(number("0"+a[3]))
			}
			if act.Verb.isNote() {
				r.Notes = append(r.Notes, act)
			} else {
				r.Acts = append(r.Acts, act)
			}
		}
	}
	return r, ok
}
