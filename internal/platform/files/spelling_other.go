//go:build !windows

package files

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// listings has the names in each directory that has been listed, by their [Folded] form.
type listings map[string]map[string][]string

// storedName lists the directory, but only where the disk may have the name in another case or Unicode form.
func (l listings) storedName(path string) string {
	dir, name := filepath.Split(path)
	isASCII := !strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII })
	if isASCII && !IgnoresCase(path) || !Exists(path) {
		return ""
	}
	if l[dir] == nil {
		l[dir] = map[string][]string{}
		entries, _ := os.ReadDir(dir) // without them, the name stays as it was given
		for _, entry := range entries {
			key := Folded(entry.Name())
			l[dir][key] = append(l[dir][key], entry.Name())
		}
	}
	stored := l[dir][Folded(name)]
	if len(stored) == 0 || slices.Contains(stored, name) {
		return name
	}
	return stored[0]
}
