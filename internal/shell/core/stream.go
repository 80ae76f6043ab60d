package core

import (
	"os"
	"slices"
	"strings"
	"sync"

	"aireadme/internal/hookio"
	"aireadme/internal/hookio/patch"
	"aireadme/internal/platform/files"
)

// maxFile is the size of the largest file whose content is followed.
const maxFile = 8 << 20

// A Stream is what a command prints or a file holds, as far as it is known. Files
// are read only when the text is asked for. The zero Stream is empty.
type Stream struct {
	Incomplete bool // there is more to it than the known text
	ByHand     bool // some of it is text that the line spells out, and no program's work
	Terminal   bool // it is the input that the whole command line was given

	File      string // it is exactly what this file holds on disk
	Committed string // it is what git's HEAD or index has for this file
	// Found is set for the output of find, whose text has only patterns. It returns the real paths.
	Found func() (paths []string, complete bool)

	parts    []hookio.Text
	fromDisk bool // decoding the parts reads the disk
}

// UnknownStream returns a stream of which nothing is known.
func UnknownStream() Stream { return Stream{Incomplete: true} }

// Printed returns text that a program prints.
func Printed(text string) Stream {
	return Stream{parts: []hookio.Text{hookio.TextOf(text)}, Incomplete: !IsKnown(text)}
}

// Typed returns text that the line spells out, as for echo or a here-document.
// With nothing but unknown text in it, it is some program's output.
func Typed(text string) Stream {
	s := Printed(text)
	s.ByHand = !s.Incomplete || strings.Trim(text, UnknownName+" \n") != ""
	return s
}

// onDisk returns the content of a file.
func onDisk(path string) Stream {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxFile {
		return Stream{Incomplete: true, File: path}
	}
	read := func() string {
		data, _ := files.ReadBytes(path, maxFile) // the command would fail to read it too
		return string(data)
	}
	return Stream{parts: []hookio.Text{{Size: int(info.Size()), Decode: read}}, fromDisk: true, File: path}
}

// IsEmpty reports whether the stream is known to hold nothing.
func (s Stream) IsEmpty() bool { return len(s.parts) == 0 && !s.Incomplete }

// IsGenerated reports whether the stream is the work of a program alone.
func (s Stream) IsGenerated() bool { return !s.ByHand && !s.IsEmpty() }

// Then returns s followed by next.
func (s Stream) Then(next Stream) Stream {
	switch {
	case s.IsEmpty():
		return next
	case next.IsEmpty():
		return s
	case len(s.parts)+len(next.parts) > MaxWords:
		return UnknownStream()
	}
	return Stream{
		parts:      slices.Concat(s.parts, next.parts),
		Incomplete: s.Incomplete || next.Incomplete,
		ByHand:     s.ByHand || next.ByHand,
		fromDisk:   s.fromDisk || next.fromDisk,
	}
}

// Maybe returns the output of code that prints s, but may not run or may run often.
func (s Stream) Maybe() Stream {
	if s.IsEmpty() {
		return s
	}
	return s.Then(UnknownStream())
}

// Filter returns what a program such as sed makes of the known text.
func (s Stream) Filter(program func(string) string) Stream {
	out := Stream{Incomplete: s.Incomplete, fromDisk: s.fromDisk}
	if len(s.parts) > 0 {
		decode := sync.OnceValue(func() string { return program(s.String()) })
		out.parts = []hookio.Text{{Size: s.Text().Size, Decode: decode}}
	}
	return out
}

// edited returns the stream after some edits.
func (s Stream) edited(edits []hookio.Edit) Stream {
	out, size := Stream{fromDisk: true, Incomplete: s.Incomplete}, s.Text().Size
	for _, e := range edits {
		if e.Kind == hookio.Overwrite {
			s, size, out.Incomplete = Stream{}, 0, false
		}
		size = min(size+e.New.Size, maxFile)
		out.Incomplete = out.Incomplete || e.Kind == hookio.Fragment
	}
	out.parts = []hookio.Text{{Size: size, Decode: sync.OnceValue(func() string {
		result, _ := patch.Apply(s.String(), edits)
		return result
	})}}
	return out
}

// Text returns the known text, not yet decoded.
func (s Stream) Text() hookio.Text {
	text := hookio.Text{Decode: s.String}
	for _, p := range s.parts {
		text.Size += p.Size
	}
	return text
}

// String returns the known text, with any [Unknown] in it. It stops soon after maxFile bytes.
func (s Stream) String() string {
	texts := make([]string, 0, len(s.parts))
	for i, size := 0, 0; i < len(s.parts) && size <= maxFile; i++ {
		texts = append(texts, s.parts[i].String())
		size += len(texts[i])
	}
	return strings.Join(texts, "")
}

// Word returns the stream as a command substitution does. The content of files
// stays out of words, since it may be secret.
func (s Stream) Word() string {
	if s.fromDisk {
		return Unknown
	}
	text := strings.TrimRight(s.String(), "\n")
	if s.Incomplete && IsKnown(text) {
		return text + Unknown
	}
	return text
}

// Edits returns the edits that put the stream in a file, by Overwrite or by Append.
// There are none if nothing of it is known.
func (s Stream) Edits(kind hookio.EditKind) []hookio.Edit {
	edit := hookio.Edit{Kind: kind, New: s.Text(), FromDisk: s.fromDisk}
	if !s.Incomplete {
		return []hookio.Edit{edit}
	}
	if len(s.parts) == 0 {
		return nil
	}
	edit.New.Decode = func() string { return ShowUnknown(s.String()) }
	return []hookio.Edit{edit, {Kind: hookio.Fragment}}
}
