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
	items    []string
	isList   bool         // it is a list even if it has one item
	areFiles bool         // the items are files, as Get-Item gives them, by their absolute paths
	output   *core.Stream // the items are the lines that a program has printed, or that find would
	search   []string     // for Get-ChildItem, the arguments with which rg searches the same files
	block    []command    // it is a script block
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
	return value{items: slices.Concat(v.items, next.items), areFiles: v.areFiles && next.areFiles}
}

// stream returns the value as a file holds it, with this after each item.
func (v value) stream(lineEnd string) core.Stream {
	switch {
	case len(v.items) == 0:
		return core.Stream{}
	case v.areFiles:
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

// withItems hands use the items of a value. The files of a listing are looked up only if it needs them.
func (s *shell) withItems(v value, use func(items []string)) {
	if v.output != nil {
		s.line.WithItems(*v.output, core.Lines, use)
	} else {
		use(v.items)
	}
}

// expression follows words with operators between them. It knows the result only
// of one word, of a list, and of strings that + joins.
func (s *shell) expression(words []word) (out value) {
	operands := s.operands(words)
	for i, v := range operands {
		switch {
		case i == 0:
			out = v.value
		case i%2 == 1 && v.source == "+":
		case i%2 == 0 && operands[i-1].source == "+" && s.line.Budget.Spend(len(out.String())):
			out = add(out, v.value)
		default:
			out = unknown()
		}
		if v.block != nil && len(operands) > 1 { // as in the cases of a switch
			s.maybe(v.block)
		}
	}
	if len(words) == 3 && words[2].source == "+" { // $i++
		s.assign(words, unknown())
	}
	return out
}

// add applies + to two strings. The sum of numbers or lists is unknown.
func add(x, y value) value {
	if len(x.items) != 1 || len(y.items) != 1 || x.isList || strings.Trim(x.items[0], "0123456789") == "" {
		return unknown()
	}
	return text(x.items[0] + y.items[0])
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
		member := ""
		followsValue := i > 0 && strings.ContainsAny(w.source[:1], `$(@'"`)
		if followsValue && p.kind == barePiece && strings.ContainsAny(p.text[:1], ".[") {
			member, isObject = strings.ToLower(p.text), true
		}
		switch {
		case !isObject:
			v = s.piece(p)
			v.isList = v.isList || strings.HasPrefix(w.source, "@(")
			texts = append(texts, v.String())
			if !s.line.Budget.Spend(len(texts[i]) + 1) {
				return unknown()
			}
		case p.kind == groupPiece && i > 0 && w.pieces[i-1].kind == barePiece:
			s.method(strings.ToLower(w.pieces[i-1].text), p.body)
			v = unknown()
		case v.areFiles && (member == ".fullname" || member == ".path"):
		case v.areFiles && member == ".name" && len(v.items) == 1 && v.output == nil:
			v = text(filepath.Base(v.items[0]))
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
		return value{items: []string{core.Unknown}, block: p.body}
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
		return value{items: []string{s.files.Dir}, areFiles: true}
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
	case !isHarmless(class) && !isHarmless(filepath.Ext(callee)):
		s.line.MarkOpaque() // it may save or delete something
	}
}

// isHarmless reports whether a class, or a method of strings and lists, changes no file.
func isHarmless(name string) bool {
	return slices.Contains(list("[regex] [string] [math] [convert] [datetime] [guid] [environment] [io.path] "+
		"[text.utf8encoding] .tostring .trim .trimstart .trimend .split .replace .substring .contains .containskey "+
		".startswith .endswith .indexof .lastindexof .tolower .toupper .padleft .padright .add .getenumerator"), name)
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
