package wire

import (
	"io"
	"iter"
	"strings"

	"aireadme/internal/platform/files"
)

// Tail returns up to the last n bytes of a regular file, and whether that is
// all of it.
func Tail(path string, n int64) (text string, whole bool) {
	f, size, err := files.Open(path)
	if err != nil {
		return "", false
	}
	defer f.Close()
	return readRange(f, max(0, size-n), size), size <= n
}

// LastLines yields the lines of a regular file from the last one backwards,
// until half a megabyte has been seen. The last line may be half written.
func LastLines(path string) iter.Seq[string] { return linesBack(path, 16<<10, 96<<10, 512<<10) }

// ManyLastLines is LastLines for a rare and deeper search, of 16 MB.
func ManyLastLines(path string) iter.Seq[string] {
	return linesBack(path, 256<<10, 2<<20, 6<<20, 11<<20, 16<<20)
}

// FirstLines yields the lines in the first megabyte of a regular file. The last
// of them may be cut.
func FirstLines(path string) iter.Seq[string] {
	f, size, err := files.Open(path)
	if err != nil {
		return strings.Lines("")
	}
	defer f.Close()
	return strings.Lines(readRange(f, 0, min(size, 1<<20)))
}

// linesBack reads in steps, each up to a distance from the file's end.
func linesBack(path string, reaches ...int64) iter.Seq[string] {
	return func(yield func(string) bool) {
		f, size, err := files.Open(path)
		if err != nil {
			return
		}
		defer f.Close()
		end := size
		rest := "" // the text that has been read and not yet yielded
		// What is looked for is nearly always in the first, small read.
		for _, reach := range reaches {
			start := max(0, size-reach)
			rest = readRange(f, start, end) + rest
			end = start
			for rest != "" {
				i := strings.LastIndexByte(rest, '\n')
				if i < 0 && start > 0 {
					break
				}
				line := rest[i+1:]
				if line != "" && !yield(line) {
					return
				}
				rest = rest[:max(i, 0)]
			}
			if start == 0 {
				return
			}
		}
	}
}

func readRange(f io.ReaderAt, start, end int64) string {
	buf := make([]byte, end-start)
	n, _ := f.ReadAt(buf, start)
	return string(buf[:n])
}
