package files

import (
	"path/filepath"
	"strings"
	"syscall"
)

// listings is empty here, since no directory needs to be listed.
type listings struct{}

// storedName asks Windows, which also knows short names such as PROGRA~1.
func (listings) storedName(path string) string {
	const wildcards = `*?<>"`
	wide, err := syscall.UTF16PtrFromString(path)
	if err != nil || strings.ContainsAny(filepath.Base(path), wildcards) {
		return ""
	}
	var entry syscall.Win32finddata
	search, err := syscall.FindFirstFile(wide, &entry)
	if err != nil {
		return ""
	}
	_ = syscall.FindClose(search)
	return syscall.UTF16ToString(entry.FileName[:])
}
