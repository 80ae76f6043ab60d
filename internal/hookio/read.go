package hookio

import (
	"bytes"
	"errors"
	"io"
	"unsafe"

	"github.com/tidwall/gjson"
)

// The limits of an event.
const (
	MaxBytes = 64 << 20
	MaxDepth = 1000
)

// Why there is no event.
var (
	ErrNoObject = errors.New("the input is not a JSON object")
	ErrTooLarge = errors.New("the event is over 64 MB")
	ErrTooDeep  = errors.New("the event is nested over 1,000 levels deep")
)

// ReadObject returns the first JSON object as soon as it is complete, without
// waiting for the end of the stream. A byte order mark may precede it.
//
// A json.Decoder would do the same, but takes several times as long over the
// megabytes of a large write.
func ReadObject(r io.Reader) (string, error) {
	var s scanner
	// Few steps, since each copies; pages that stay unused cost nothing.
	buf := make([]byte, 0, 16<<10)
	for {
		if len(buf) == cap(buf) {
			if len(buf) >= MaxBytes {
				return "", ErrTooLarge
			}
			buf = append(make([]byte, 0, min(max(4*len(buf), 2<<20), MaxBytes)), buf...)
		}
		n, readErr := r.Read(buf[len(buf):cap(buf)])
		buf = buf[:len(buf)+n]
		object, err := s.scan(buf)
		switch {
		case err != nil:
			return "", err
		case object != nil && gjson.ValidBytes(object):
			return unsafe.String(&object[0], len(object)), nil // buf is not written again
		case object != nil || errors.Is(readErr, io.EOF):
			return "", ErrNoObject
		case readErr != nil:
			return "", readErr
		}
	}
}

// A scanner finds where an object ends, going on where it last stopped.
type scanner struct {
	at, start, depth int
	inString         bool
}

func (s *scanner) scan(buf []byte) ([]byte, error) {
	for s.at < len(buf) {
		if s.inString {
			s.skipString(buf)
			continue
		}
		c := buf[s.at]
		s.at++
		switch {
		case s.depth == 0 && c == '{':
			s.start, s.depth = s.at-1, 1
		case s.depth == 0 && bytes.IndexByte([]byte(" \t\r\n\uFEFF"), c) < 0:
			return nil, ErrNoObject
		case c == '"':
			s.inString = true
		case c == '{' || c == '[':
			s.depth++
			if s.depth > MaxDepth {
				return nil, ErrTooDeep
			}
		case c == '}' || c == ']':
			s.depth--
			if s.depth == 0 {
				return buf[s.start:s.at], nil
			}
		}
	}
	return nil, nil
}

// skipString moves past the next quote, which ends the string unless an odd
// number of backslashes precede it.
func (s *scanner) skipString(buf []byte) {
	next := bytes.IndexByte(buf[s.at:], '"')
	if next < 0 {
		s.at = len(buf)
		return
	}
	s.at += next + 1
	s.inString = false
	for i := s.at - 2; buf[i] == '\\'; i-- {
		s.inString = !s.inString
	}
}
