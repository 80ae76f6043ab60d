package store

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"aireadme/internal/platform/files"
)

// A Cache is a folder of the state directory, for texts that may get lost. Each file is
// overwritten in place with a text from [Seal].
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
	return Unseal(data)
}

// Save replaces the text under a key.
func (c Cache) Save(key, text string) error {
	path, err := Path(c.Folder, key, "")
	if err != nil {
		return err
	}
	defer Prune(filepath.Dir(path), c.Lifetime)
	return WriteFile(path, Seal(text))
}

// Seal puts a line with its length and checksum before a text. That reveals a write which was cut short.
func Seal(text string) []byte { return append(sealOf([]byte(text)), text...) }

func sealOf(text []byte) []byte {
	return fmt.Appendf(nil, "%d %d\n", len(text), crc32.ChecksumIEEE(text))
}

// Unseal returns the sealed text that data starts with, or "" if there is no whole one.
func Unseal(data []byte) string {
	_, rest, _ := bytes.Cut(data, []byte("\n"))
	length, _, _ := bytes.Cut(data, []byte(" "))
	n, _ := strconv.Atoi(string(length)) // with a wrong length, the seal does not match
	if text := rest[:min(max(n, 0), len(rest))]; bytes.HasPrefix(data, sealOf(text)) {
		return string(text)
	}
	return ""
}

// WriteFile overwrites a file of the state directory in place.
func WriteFile(path string, data []byte) error {
	f, err := OpenFile(path, os.O_WRONLY)
	if err != nil {
		return err
	}
	return files.Fill(f, data)
}
