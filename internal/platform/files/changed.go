package files

import "os"

// A Stamp changes whenever the file at a path does. The zero Stamp is no file.
// Its times are in nanoseconds since 1970.
type Stamp struct {
	Size     int64
	Modified int64
	// Changed is when the file last changed in any way. Unlike Modified, it is
	// not carried along when a file is moved or unpacked.
	Changed int64
}

// StampOf returns the stamp of a file or link. A directory counts as no file.
func StampOf(path string) Stamp {
	info, err := os.Lstat(path)
	if err != nil || info.IsDir() {
		return Stamp{}
	}
	return Stamp{Size: info.Size(), Modified: info.ModTime().UnixNano(), Changed: changeTime(info)}
}

// LastChange returns when a file last changed, in nanoseconds since 1970. For one
// that is gone, that is when the nearest directory above it did.
func LastChange(path string) int64 {
	for above := range Upwards(path) {
		if info, err := os.Lstat(above); err == nil {
			return changeTime(info)
		}
	}
	return 0
}
