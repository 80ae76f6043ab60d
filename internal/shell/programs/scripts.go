package programs

import (
	"slices"
	"strings"

	"aireadme/internal/hookio"
	"aireadme/internal/shell/core"
	"aireadme/internal/shell/inline"
	"aireadme/internal/shell/sed"
)

// interpreter follows Python, Node and their like. Any script may do more than
// is found in it, so each is opaque.
func interpreter(c *call) {
	isPython := strings.HasPrefix(c.name, "python")
	switch code, argv := c.scriptCode(); {
	case isPython && c.has("-m"):
		c.standsFor(append([]string{c.last("-m")}, c.args[slices.Index(c.args, c.last("-m"))+1:]...))
	case isPython:
		c.within("", func() { inline.Follow(c.line, inline.Python, code, argv) })
	case isOneOf(c.name, "node", "tsx", "ts-node"):
		if argv[0] == "-c" { // Node has no name for code that an option gives
			argv = argv[1:]
		}
		c.within("", func() { inline.Follow(c.line, inline.JavaScript, code, append([]string{c.name}, argv...)) })
	default:
		c.nameQuotedPaths(code)
	}
	c.args = c.operands
	unknownProgram(c)
}

// scriptCode returns the code that an interpreter runs, if the line spells it
// out, and the script's name followed by its arguments.
func (c *call) scriptCode() (code string, argv []string) {
	options := list("-c -e -p --eval --print")
	if c.name == "php" {
		options = list("-r")
	}
	switch script := at(c.operands, 0); {
	case c.last("-p") == "e" && script != "": // node -pe
		return script, append([]string{"-c"}, c.operands[1:]...)
	case c.has(options...):
		return c.last(options...), append([]string{"-c"}, c.operands...)
	case len(c.operands) == 0:
		return c.in.Word(), []string{"-"}
	case script == "-":
		return c.in.Word(), c.operands
	case c.files.IsChanged(script):
		return c.files.Content(script).String(), c.operands
	}
	return "", c.operands
}

// nameQuotedPaths records the paths among the strings of a script in a language that is not followed.
func (c *call) nameQuotedPaths(code string) {
	c.files.NameStrings(strings.FieldsFunc(code, func(r rune) bool { return r == '\'' || r == '"' || r == '`' }))
}

// perl follows perl and ruby, whose -i, -n and -p work alike.
func perl(c *call) {
	c.line.MarkOpaque()
	code, files := strings.Join(c.all("-e", "-E"), "\n"), c.operands
	if code == "" && len(files) > 0 {
		c.files.Record(hookio.Name, files[0])
		files = files[1:]
	}
	c.nameQuotedPaths(code)
	switch {
	case c.has("-i"):
		c.editInPlace(files, c.last("-i"), nil)
	case c.has("-n", "-p", "-a"):
		c.files.Record(hookio.Read, files...)
	default:
		c.files.Record(hookio.Name, files...)
	}
}

// sedProgram follows sed.
func sedProgram(c *call) {
	suffix := c.last("-i", "-I", "--in-place")
	inPlace := c.has("-i", "-I", "--in-place")
	isSuffix := func(arg string) bool { return arg == "" || arg[0] == '.' && !strings.Contains(arg, "/") }
	// GNU sed wants the backup's suffix joined to -i, and BSD sed as the next word, which may be empty.
	if word := at(c.operands, 0); inPlace && suffix == "" && len(c.operands) > 1 && isSuffix(word) &&
		slices.Index(c.args, word) < 3 {
		suffix, c.operands = word, c.operands[1:]
	}
	if i := slices.Index(c.args, "-i"); i >= 0 && strings.HasPrefix(at(c.args, i+1), "-") {
		c.line.MarkOpaque() // BSD sed takes that option for the suffix, and leaves a file such as "a.txt-e"
	}
	sources := c.all("-e", "--expression")
	if !c.has("-e", "--expression", "-f", "--file") && len(c.operands) > 0 {
		sources, c.operands = c.operands[:1], c.operands[1:]
	}
	source := strings.Join(sources, "\n")
	script := sed.Parse(source, c.has("-E", "-r", "--regexp-extended"))
	var edit func(string) string
	if script.Simple && core.IsKnown(source) &&
		!c.has("-f", "-n", "-s", "-z", "--file", "--quiet", "--silent", "--separate", "--null-data") {
		edit = script.Run
	}
	if script.MayWriteFiles || c.has("-f", "--file") {
		c.line.MarkOpaque()
	}
	if inPlace {
		c.editInPlace(c.operands, suffix, edit)
		return
	}
	c.files.Record(hookio.Read, c.operands...)
	if edit != nil {
		c.out = c.input().Filter(edit)
	}
	c.out.ByHand = len(c.operands) > 0 || c.in.ByHand || c.in.File != "" // and not where it filters a program's output
}

// editInPlace records that a script changes files, after a backup if there is a suffix for one.
// edit is nil if the script is not understood. Its text then says nothing, since it may match no line.
func (c *call) editInPlace(files []string, suffix string, edit func(string) string) {
	for _, file := range files {
		old := c.files.Content(file)
		if suffix != "" {
			c.files.Write(file+suffix, old)
		}
		if edit != nil && !old.Incomplete {
			c.files.Edit(file, old.Filter(edit).Edits(hookio.Overwrite)...)
		} else {
			c.files.Edit(file)
		}
	}
}
