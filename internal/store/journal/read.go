package journal

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"

	"aireadme/internal/platform/files"
	"aireadme/internal/store"
)

// Read returns all that the project's log still holds, oldest first.
func Read(root string) ([]Record, error) {
	tail, err := Follow(root)
	if err != nil {
		return nil, err
	}
	return tail.Next()
}

// A Tail reads a log as it grows, across rotations. It keeps no file open,
// which on Windows would prevent them.
type Tail struct {
	path         string
	older, newer position
}

// A position is how far one half of the log has been read. The half is known
// by its first line, since a file system may give a new file an old identity.
type position struct {
	head   []byte
	offset int64
}

// Follow returns a Tail at the start of the project's log.
func Follow(root string) (*Tail, error) {
	path, err := Path(root)
	return &Tail{path: path}, err
}

// Next returns the records added since the last call.
func (t *Tail) Next() ([]Record, error) {
	// In this order, a rotation between the two reads loses nothing: the next
	// call finds the rest in the older half.
	older, olderEnd, err := t.read(t.path + olderSuffix)
	if err != nil {
		return nil, err
	}
	newer, newerEnd, err := t.read(t.path)
	if err != nil {
		return nil, err
	}
	t.older, t.newer = olderEnd, newerEnd
	return append(older, newer...), nil
}

func (t *Tail) read(path string) (records []Record, end position, err error) {
	var f *os.File
	var size int64
	err = store.Retry(func() (err error) {
		f, size, err = files.Open(path)
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		return nil, end, nil
	}
	if err != nil {
		return nil, end, err
	}
	defer f.Close()
	end.head, err = readAt(f, 0, min(size, 256))
	if err != nil {
		return nil, end, err
	}
	end.head, _, _ = bytes.Cut(end.head, []byte("\n"))
	for _, known := range []position{t.older, t.newer} {
		if bytes.Equal(known.head, end.head) && known.offset <= size {
			end.offset = known.offset
		}
	}
	data, err := readAt(f, end.offset, size-end.offset)
	data = data[:bytes.LastIndexByte(data, '\n')+1] // the rest is still being written
	end.offset += int64(len(data))
	for line := range strings.Lines(string(data)) {
		r, ok := decode(line[:len(line)-1])
		if ok {
			records = append(records, r)
		}
	}
	return records, end, err
}

func readAt(f *os.File, offset, n int64) ([]byte, error) {
	return io.ReadAll(io.NewSectionReader(f, offset, n))
}
