package replay

import (
	"bytes"
	"io"
	"iter"

	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
)

// MaxLine is the size above which a line is passed over. Such a line is nearly always
// a result with a picture, and reading one takes several times its size.
const MaxLine = 4 << 20

// A reader reads transcripts line by line, and counts what it cannot read.
type reader struct {
	unjudged    *Unjudged
	read, total int64
	progress    func(read, total int64)
}

// lines yields the lines of a file that are JSON objects, with their paths mapped to this checkout.
func (r *reader) lines(path string, paths mover) iter.Seq[string] {
	return func(yield func(string) bool) {
		f, _, err := files.Open(path)
		if err == nil {
			defer f.Close()
			err = r.scan(f, func(line string) bool { return yield(paths.move(line)) })
		}
		if err != nil {
			r.unjudged.Files = append(r.unjudged.Files, path)
		}
	}
}

func (r *reader) scan(from io.Reader, yield func(string) bool) error {
	return files.EachLine(from, MaxLine, func(line []byte, tooLong bool) bool {
		r.read += int64(len(line))
		if r.progress != nil {
			r.progress(r.read, r.total)
		}
		line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF")))
		switch {
		case tooLong:
			r.unjudged.LongLines++
		case hookio.IsObject(line):
			return yield(string(line))
		case len(line) > 0:
			r.unjudged.DamagedLines++
		}
		return true
	})
}
