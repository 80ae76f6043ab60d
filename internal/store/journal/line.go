package journal

import (
	"strings"
	"sync"
	"time"

	"aireadme/internal/platform/codec"
)

// A line is a [Record] as it is stored: in the codec's form, with its newlines escaped.
type line struct {
	UnixMilli                  int64
	Took                       time.Duration
	Host, Session, Agent, Tool string
	Tokens                     int
	Acts, Notes                []Act
}

// These bound a line, whatever a host or a repository sends.
const (
	maxActs = 128
	maxLine = 256 << 10
)

// encode returns a record's line, or nothing if that would be too long.
func encode(r Record) []byte {
	l := line{UnixMilli: r.Time.UnixMilli(), Took: r.Took, Host: r.Host, Session: r.Session}
	if !r.Silent() || len(r.Notes) > 0 {
		l.Agent, l.Tool, l.Tokens = r.Agent, r.Tool, r.Tokens
		l.Acts, l.Notes = r.Acts[:min(len(r.Acts), maxActs)], r.Notes[:min(len(r.Notes), maxActs)]
	}
	text := codec.Marshal(&l)
	if len(text) > maxLine {
		return nil
	}
	return []byte(strings.ReplaceAll(strings.ReplaceAll(text, `\`, `\\`), "\n", `\n`) + "\n")
}

var unescaper = sync.OnceValue(func() *strings.Replacer { return strings.NewReplacer(`\\`, `\`, `\n`, "\n") })

// decode reads a line without its newline. It fails on one that a full disk
// or a crash has torn.
func decode(text string) (Record, bool) {
	l := codec.Unmarshal[line](unescaper().Replace(text))
	r := Record{time.UnixMilli(l.UnixMilli), l.Took, l.Host, l.Session, l.Agent, l.Tool, l.Tokens, l.Acts, l.Notes}
	return r, l.UnixMilli != 0
}
