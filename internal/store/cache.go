package store

import (
	"hash/crc32"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"aireadme/internal/platform/files"
)

// A Cache is a folder of the state directory, for texts that may get lost. Each file is
// overwritten in place, and opens with a checksum that tells a write which is not complete.
type Cache struct {
	Folder string
	// Lifetime is how long a text is kept after it was last saved.
	Lifetime time.Duration
}

// Load returns the text under a key, or "" if there is no whole one.
func (c Cache) Load(key string) string {
	const maxBytes = 64 << 20
	path, err := Path(c.Folder, key, "")
	if err != nil {
		return ""
	}
	data, _ := files.ReadBytes(path, maxBytes)
	if header, text, _ := strings.Cut(string(data), "\n"); header == checksum(data[len(data)-len(text):]) {
		return text
	}
	return ""
}

// Save replaces the text under a key.
func (c Cache) Save(key, text string) error {
	path, err := Path(c.Folder, key, "")
	if err != nil {
		return err
	}
	defer Prune(filepath.Dir(path), c.Lifetime)
	return WriteFile(path, []byte(checksum([]byte(text))+"\n"+text))
}

func checksum(data []byte) string { return strconv.FormatUint(uint64(crc32.ChecksumIEEE(data)), 36) }

// WriteFile overwrites a file of the state directory in place.
func WriteFile(path string, data []byte) error {
	f, err := OpenFile(path, os.O_WRONLY)
	if err != nil {
		return err
	}
	return files.Fill(f, data)
}
