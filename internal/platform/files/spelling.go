package files

import (
	"path/filepath"
	"runtime"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Native turns the other ways in which Windows programs write an absolute path into
// the usual one. On any other system, and for any other path, it changes nothing.
func Native(path string) string {
	if runtime.GOOS != "windows" {
		return path
	}
	return windowsPath(path)
}

// Clean is [filepath.Clean] of the [Native] path.
func Clean(path string) string { return filepath.Clean(Native(path)) }

// windowsPath makes C:/x of Git Bash's /c/x, Cygwin's /cygdrive/c/x, a URI's /c:/x,
// \\?\C:/x and c:/x.
func windowsPath(path string) string {
	share, ok := strings.CutPrefix(path, `\\?\UNC\`)
	if ok {
		return `\\` + share
	}
	drive := strings.TrimPrefix(strings.TrimPrefix(path, `\\?\`), "/cygdrive")
	rest, rooted := strings.CutPrefix(drive, "/")
	if rooted {
		letter, below, _ := strings.Cut(rest, "/")
		drive = strings.TrimSuffix(letter, ":") + ":/" + below
	}
	if len(drive) < 3 || drive[1] != ':' || !unicode.IsLetter(rune(drive[0])) {
		return path
	}
	return strings.ToUpper(drive[:1]) + drive[1:]
}

// UsuallyIgnoresCase says that most disks of this system take "DB" for "db".
const UsuallyIgnoresCase = runtime.GOOS == "windows" || runtime.GOOS == "darwin"

// IgnoresCase reports whether the last name of a path is found in the other case,
// which takes one system call.
func IgnoresCase(path string) bool {
	dir, name := filepath.Split(path)
	other := strings.ToUpper(name)
	if other == name {
		other = strings.ToLower(name)
	}
	return other != name && Exists(dir+other)
}

// Composed returns a name with each accented letter as one character, as people type it.
// Some programs of macOS store the letter and its accent apart.
func Composed(name string) string { return norm.NFC.String(name) }

// Folded returns the same text for all the names that a disk of macOS takes for one.
func Folded(name string) string { return strings.ToLower(Composed(name)) }

// A Speller gives each file one path, on a disk that accepts several. It remembers
// what it has seen. A nil Speller leaves every path as it is.
type Speller struct {
	// storedName returns the name under which a directory lists what is at a path, or "".
	storedName func(path string) string
	known      map[string]string
}

// NewSpeller returns a Speller for the real disk, which leaves the given directories' own paths as they are.
func NewSpeller(given ...string) *Speller {
	s := &Speller{storedName: listings{}.storedName, known: map[string]string{}}
	for _, dir := range given {
		s.known[dir] = dir
	}
	return s
}

// Spell returns a clean absolute path with each name as the disk has stored it, as far
// as the path exists. It follows no link.
func (s *Speller) Spell(path string) string {
	const longest = 4096 // the cost grows with the square of the length
	if s == nil || len(path) > longest {
		return path
	}
	return s.spell(Native(path))
}

func (s *Speller) spell(path string) string {
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	spelled, known := s.known[path]
	if !known {
		parent = s.spell(parent)
		spelled = filepath.Join(parent, filepath.Base(path))
		if name := s.storedName(spelled); name != "" {
			spelled = filepath.Join(parent, name)
		}
		s.known[path] = spelled
	}
	return spelled
}
