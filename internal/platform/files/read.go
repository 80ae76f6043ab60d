package files

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Why a file was not read.
var (
	ErrNotRegular = errors.New("not a regular file")
	ErrTooLarge   = errors.New("too large")
)

// Read returns the decoded text of a regular file of at most limit bytes.
func Read(path string, limit int64) (string, error) {
	data, err := ReadBytes(path, limit)
	return Decode(data), err
}

// ReadBytes returns the bytes of a regular file of at most limit bytes.
func ReadBytes(path string, limit int64) ([]byte, error) {
	f, size, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	if size > limit {
		return nil, &fs.PathError{Op: "read", Path: path, Err: fmt.Errorf("%w (over %d KB)", ErrTooLarge, limit>>10)}
	}
	data := make([]byte, size)
	n, err := io.ReadFull(f, data)
	if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) && !errors.Is(err, io.EOF) {
		return nil, err
	}
	return data[:n], nil
}

// Open opens a regular file for reading and returns its size.
func Open(path string) (*os.File, int64, error) {
	f, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, 0, err
	}
	info, err := f.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = &fs.PathError{Op: "read", Path: path, Err: ErrNotRegular}
	}
	if err != nil {
		f.Close()
		return nil, 0, err
	}
	return f, info.Size(), nil
}

// Decode turns UTF-8, or UTF-16 with a byte order mark, into a string whose
// lines end in "\n". Bytes that are neither are kept as they are.
func Decode(data []byte) string {
	// Every byte order mark starts with such a byte. The decoder copies all it is given.
	if len(data) > 0 && data[0] >= 0xEF {
		// It replaces what it cannot read, and does not fail.
		data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	text := strings.ReplaceAll(string(data), "\r\n", "\n")
	return strings.ReplaceAll(text, "\r", "\n")
}

// Cause returns why an operation on a file failed, without the file's name.
func Cause(err error) string {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err.Error()
	}
	if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		return linkErr.Err.Error()
	}
	return err.Error()
}

// EachLine calls use with each line of a stream, until that returns false. The line holds
// only for the call. One of over limit bytes is not kept: it comes empty, with tooLong set.
func EachLine(from io.Reader, limit int, use func(line []byte, tooLong bool) bool) error {
	in := bufio.NewReaderSize(from, 64<<10)
	var line []byte
	for size := 0; ; {
		part, err := in.ReadSlice('\n')
		if size += len(part); size <= limit {
			line = append(line, part...)
		} else {
			line = line[:0]
		}
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
			continue
		case !use(line, size > limit), errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
		line, size = line[:0], 0
	}
}
