package files

import (
	"io/fs"
	"syscall"
)

// changeTime returns the file's ctime, in nanoseconds.
func changeTime(info fs.FileInfo) int64 { return info.Sys().(*syscall.Stat_t).Ctim.Nano() }
