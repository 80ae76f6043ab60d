//go:build unix

package files

import (
	"io/fs"
	"os"
	"syscall"
)

// canStandIn reports whether the file at path can be renamed over the original without loss:
// it has the same owner and group, and the original has no other hard link.
func canStandIn(path string, original fs.FileInfo) bool {
	info, err := os.Stat(path)
	if err != nil {
		return false
	}
	fresh, old := info.Sys().(*syscall.Stat_t), original.Sys().(*syscall.Stat_t)
	return old.Nlink == 1 && fresh.Uid == old.Uid && fresh.Gid == old.Gid
}
