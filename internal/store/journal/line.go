package journal

import (
	"strings"
	"sync"

	"aireadme/internal/platform/codec"
)

// A record is stored as a line: in the codec's form, with its newlines escaped.

// These bound a line, whatever a host or a repository sends.
const (
	maxActs = 128
	maxLine = 256 << 10
)

// encode returns a record's line, or nothing if that would be too long.
func encode(r Record) []byte {
	if r.Silent() && len(r.Notes) == 0 {
		r.Agent, r.Tool = "", ""
	}
	r.Acts, r.Notes = r.Acts[:min(len(r.Acts), maxActs)], r.Notes[:min(len(r.Notes), maxActs)]
	text := codec.Marshal(&r)
	if len(text) > maxLine {
		return nil
	}
	return []byte(strings.ReplaceAll(strings.ReplaceAll(text, `\`, `\\`), "\n", `\n`) + "\n")
}

var unescaper = sync.OnceValue(func() *strings.Replacer { return strings.NewReplacer(`\\`, `\`, `\n`, "\n") })

// decode reads a line without its newline. It fails on one that a full disk
// or a crash has torn.
func decode(text string) (Record, bool) {
	r := codec.Unmarshal[Record](unescaper().Replace(text))
	return *r, !r.Time.IsZero()
}
