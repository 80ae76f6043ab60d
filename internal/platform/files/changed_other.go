//go:build !linux && !darwin && !windows

package files

import "io/fs"

// changeTime uses the time of modification, since Go has no portable way to read a file's ctime.
func changeTime(info fs.FileInfo) int64 { return info.ModTime().UnixNano() }
