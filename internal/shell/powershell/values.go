package powershell

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/hookio"
	"aireadme/internal/shell/core"
	"aireadme/internal/shell/programs"
)

// A value is the objects that an expression or a command gives, each as text. The zero value is $null.
type value struct {
	items  []string
	output *core.Stream // the items are the lines that a program has printed
	search []string     // the items are files, which rg searches with these arguments
}

func text(s string) value { return value{items: []string{s}} }

func unknown() value { return text(core.Unknown) }

func printed(out core.Stream) value { return value{items: core.Lines(out.Word()), output: &out} }

// String returns the value as it appears within a string.
func (v value) String() string { return strings.Join(v.items, " ") }

// then returns v followed by next.
func (v value) then(next value) value {
	switch {
	case len(v.items) == 0:
		return next
	case len(next.items) == 0:
		return v
	case len(v.items)+len(next.items) > core.MaxWords:
		return unknown()
	}
	return value{items: slices.Concat(v.items, next.items)}
}

// stream returns the value as a file holds it, with this after each item.
func (v value) stream(lineEnd string) core.Stream {
	switch {
	case len(v.items) == 0:
		return core.Stream{}
	case v.search != nil:
		return core.UnknownStream()
	case v.output != nil: // PowerShell may change its encoding and its line ends
		return core.Stream{Incomplete: true, Committed: v.output.Committed}
	}
	out := core.Printed(strings.Join(v.items, lineEnd) + lineEnd)
	if v.String() == core.Unknown {
		out = core.UnknownStream()
	}
	out.ByHand = true
	return out
}

// expression follows words with operators between them. It knows the result of one word, a list, or $a + '/b'.
func (s *shell) expression(words []word) value {
	switch operands := s.operands(words); {
	case len(operands) == 0:
		return value{}
	case len(operands) == 1:
		return operands[0].value
	case len(operands) == 3 && operands[1].source == "+" && strings.IndexAny(operands[2].String(), `/\`) == 0:
		return text(operands[0].String() + operands[2].String())
	case len(words) == 3 && words[2].source == "+": // $i++
		s.assign(words, unknown())
	}
	return unknown()
}

// An operand is a word with its value, or a list of words that commas join.
type operand struct {
	source string // that of its first word, in lower case
	value
}

// operands follows words, and joins those with commas between them.
func (s *shell) operands(words []word) (all []operand) {
	for i := 0; i < len(words); i++ {
		v := operand{words[i].source, s.word(words[i])}
		for ; i+2 < len(words) && words[i+1].source == ","; i += 2 {
			v.value = v.then(s.word(words[i+2]))
		}
		all = append(all, v)
	}
	return all
}

// word follows the pieces of a word, and returns its value.
func (s *shell) word(w word) (v value) {
	var texts []string
	isObject := strings.HasPrefix(w.source, "[") // the pieces go on with its members, and make no text
	for i, p := range w.pieces {
		followsValue := i > 0 && strings.ContainsAny(w.source[:1], `$(@'"`)
		isObject = isObject || followsValue && p.kind == barePiece && strings.ContainsAny(p.text[:1], ".[")
		switch isPath := strings.EqualFold(p.text, ".FullName") || strings.EqualFold(p.text, ".Path"); {
		case !isObject:
			v = s.piece(p)
			texts = append(texts, v.String())
			if !s.line.Budget.Spend(len(texts[i]) + 1) {
				return unknown()
			}
		case p.kind == groupPiece && i > 0 && w.pieces[i-1].kind == barePiece:
			s.method(strings.ToLower(w.pieces[i-1].text), p.body)
			v = unknown()
		case isPath && (w.source[0] == '$' || core.IsKnown(v.String())): // it names the same file
		default:
			s.piece(p)
			v = unknown()
		}
	}
	if len(texts) > 1 && !isObject {
		return text(strings.Join(texts, ""))
	}
	return v
}

func (s *shell) piece(p piece) value {
	switch p.kind {
	case variablePiece:
		return s.variable(p.text)
	case groupPiece:
		return s.statements(p.body)
	case tablePiece:
		s.flow.Branch(func() { s.statements(p.body) })
		return unknown()
	case blockPiece:
		s.scriptBlock(p.body)
		return unknown()
	}
	return text(p.text)
}

func (s *shell) variable(name string) value {
	v, isSet := s.flow.Get(name)
	switch {
	case isSet:
	case name == "null":
		return value{}
	case name == "true" || name == "false":
		return text(strings.ToUpper(name[:1]) + name[1:])
	case name == "pwd":
		return text(s.files.Dir)
	case name == "home" || name == "env:home" || name == "env:userprofile":
		return value{items: programs.Variable(s.line, "HOME")}
	case name == "env:temp" || name == "env:tmp" || name == "env:tmpdir":
		return text(os.TempDir())
	}
	return v
}

// method follows a call such as $text.Trim() or [IO.File]::Delete($path), by the text before its bracket.
func (s *shell) method(callee string, body []command) {
	var args []value
	for _, c := range body {
		for start, i := 0, 0; i <= len(c.words); i++ {
			if i == len(c.words) || c.words[i].source == "," {
				args, start = append(args, s.expression(c.words[start:i])), i+1
			}
		}
	}
	args = append(args, unknown(), unknown())
	file := s.start.Abs(s.path(args[0].String()))
	class, name, _ := strings.Cut(strings.Replace(callee, "[system.", "[", 1), "::")
	switch {
	case class == "[io.file]" && name == "writealltext":
		s.files.Write(file, args[1].stream(""))
	case class == "[io.file]" && strings.HasPrefix(name, "read"):
		s.files.Record(hookio.Read, file)
	case class == "[io.file]" && name == "copy":
		s.files.Copy(file, s.start.Abs(s.path(args[1].String())))
	case class == "[io.file]" && name == "delete":
		s.files.Remove(file)
	default:
		s.line.MarkOpaque() // it may save or delete something
	}
}

// path returns a path of PowerShell's with forward slashes. It is empty for what
// is no file here, such as Env:\PATH.
func (s *shell) path(path string) string {
	drive, _, hasDrive := strings.Cut(path, ":")
	if hasDrive && !strings.ContainsAny(drive, `/\`+core.Unknown) && filepath.VolumeName(path) == "" {
		return ""
	}
	path = strings.ReplaceAll(path, `\`, "/")
	if path == "~" || strings.HasPrefix(path, "~/") {
		return s.variable("home").String() + path[1:]
	}
	return path
}
