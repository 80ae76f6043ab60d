package programs

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"aireadme/internal/shell/core"
)

// Pipefail is the name under which "set -o pipefail" is kept among the shell's variables.
const Pipefail = "-o pipefail"

// Variable returns the words that a variable of the shell holds. Of those that the
// line inherits, only a few are known.
func Variable(line *core.Line, name string) []string {
	values, isSet := line.Shell.Get(name)
	args, _ := line.Shell.Get("@")
	switch n, _ := strconv.Atoi(name); {
	case isSet:
	case n > 0 && n <= len(args) && !slices.Contains(args[:n], core.Unknown): // that may be any number of words
		return args[n-1 : n]
	case name == "PWD":
		return []string{line.Files.Dir}
	case name == "HOME":
		home, _ := os.UserHomeDir() // without one it is unknown
		return []string{cmp.Or(home, core.Unknown)}
	case name == "TMPDIR":
		return []string{os.TempDir()}
	}
	return values
}

// changeDir follows cd, pushd and popd.
func changeDir(c *call) {
	to, pushed := core.Unknown, c.files.Pushed
	switch operand := at(c.operands, 0); {
	case c.name == "popd" && len(pushed) > 0:
		to, c.files.Pushed = pushed[len(pushed)-1], pushed[:len(pushed)-1]
	case c.name == "cd" && len(c.args) == 0:
		to = at(Variable(c.line, "HOME"), 0)
	case len(c.operands) > 1 || len(c.options) > 0 && !c.has("-L", "-P") || strings.HasPrefix(operand, "+"):
		// This is a place in the stack, or zsh's way to replace a part of the directory's path.
	case operand == "-":
		to = at(Variable(c.line, "OLDPWD"), 0)
	case c.name != "popd" && len(c.operands) > 0:
		to = cmp.Or(operand, ".")
	}
	if c.name == "pushd" {
		c.files.Pushed = append(slices.Clip(pushed), c.files.Dir)
	}
	c.out.Incomplete = c.name != "cd" // the other two print the stack
	c.line.Shell.Set("OLDPWD", []string{c.files.Dir})
	c.files.ChangeDir(to)
}

// leave follows exit, return, break and continue.
func leave(c *call) {
	c.out = core.Stream{}
	if status, _ := strconv.Atoi(at(c.args, 0)); isOneOf(c.name, "exit", "return") {
		c.line.Exit(status%256 != 0)
	} else {
		c.line.Shell.Jump()
	}
}

// setArguments follows set and shift.
func setArguments(c *call) {
	c.out = core.Stream{}
	c.setPipefail(c.args)
	if args, _ := c.line.Shell.Get("@"); c.name == "shift" && len(c.args) == 0 && core.IsKnown(at(args, 0)) {
		c.line.Shell.Set("@", args[min(1, len(args)):])
	} else if len(c.options) == 0 || slices.Contains(c.args, "--") {
		c.line.Shell.Forget("@")
	}
}

// setPipefail follows "-o pipefail" and "+o pipefail" among the options of set or bash.
func (c *call) setPipefail(options []string) {
	if i := slices.Index(options, "pipefail"); i > 0 {
		c.line.Shell.Set(Pipefail, []string{strconv.FormatBool(strings.HasPrefix(options[i-1], "-"))})
	}
}

// forgetVariables follows the commands, such as read, that set the variables which they name.
func forgetVariables(c *call) {
	c.out = core.Stream{}
	for _, name := range c.operands {
		c.line.Shell.Forget(name)
	}
}

// printPath follows pwd, mktemp, dirname and basename.
func printPath(c *call) {
	switch file := strings.TrimRight(at(c.operands, 0), "/"); {
	case c.name == "pwd":
		c.out = core.Printed(c.files.Dir + "\n")
	case c.name == "mktemp" && len(c.args) == len(c.options) && !c.has("--tmpdir"):
		c.out = core.Printed(filepath.Join(os.TempDir(), "tmp."+core.Unknown) + "\n")
	case file == "" || len(c.options) > 0 || !core.IsKnown(strings.Join(c.operands, "")):
	case c.name == "dirname" && len(c.operands) == 1:
		c.out = core.Printed(path.Dir(file) + "\n")
	case c.name == "basename":
		c.out = core.Printed(strings.TrimSuffix(path.Base(file), at(c.operands, 1)) + "\n")
	}
}

func echo(c *call) {
	args, flags := c.args, ""
	for len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' && strings.Trim(args[0][1:], "neE") == "" {
		args, flags = args[1:], flags+args[0]
	}
	text := strings.Join(args, " ")
	if strings.LastIndexByte(flags, 'e') > strings.LastIndexByte(flags, 'E') {
		text = Interpret(text, "")
	}
	if !strings.Contains(flags, "n") {
		text += "\n"
	}
	c.out = core.Typed(text)
	if !strings.ContainsAny(flags, "eE") && Interpret(text, "") != text {
		c.out.Incomplete = true // zsh replaces the escapes, and bash does not
	}
}

func printf(c *call) {
	if c.has("-v") {
		forgetVariables(c)
		return
	}
	var b strings.Builder
	format, args := at(c.operands, 0), c.operands[min(1, len(c.operands)):]
	for again := true; again && c.line.Budget.Spend(len(format)); { // the format repeats until the arguments run out
		used := formatOnce(&b, format, args)
		args = args[min(used, len(args)):]
		again = used > 0 && len(args) > 0
	}
	c.out = core.Typed(b.String())
	if strings.Contains(format, `\"`) || strings.Contains(format, `\'`) {
		c.out.Incomplete = true // zsh keeps the backslash, and bash does not
	}
}

// formatOnce goes through a format of printf, and returns how many arguments it takes.
func formatOnce(b *strings.Builder, format string, args []string) (used int) {
	for {
		text, spec, found := strings.Cut(format, "%")
		b.WriteString(Interpret(text, `"'`))
		verb := strings.TrimLeft(spec, "0123456789.-+# *")
		if !found || verb == "" {
			return used
		}
		format = verb[1:]
		switch {
		case verb[0] == '%':
			b.WriteByte('%')
			continue
		case spec[0] == 's':
			b.WriteString(at(args, used))
		case verb[0] == 'd':
			b.WriteString(core.UnknownName)
		default:
			b.WriteString(core.Unknown)
		}
		used++
	}
}

// Interpret replaces backslash escapes, as $'...', printf and echo -e do. They differ
// in the quotes that can be escaped, and in how they write numbers, which are left unknown.
func Interpret(s, quotes string) string {
	var b strings.Builder
	for {
		text, rest, _ := strings.Cut(s, `\`)
		if rest == "" {
			return b.String() + s
		}
		b.WriteString(text)
		s = rest[1:]
		switch i := strings.IndexByte(`abefnrtv\`, rest[0]); {
		case i >= 0:
			b.WriteByte("\a\b\x1b\f\n\r\t\v\\"[i])
		case strings.IndexByte(quotes, rest[0]) >= 0:
			b.WriteByte(rest[0])
		case strings.IndexByte("01234567xuUc", rest[0]) >= 0:
			b.WriteString(core.Unknown)
		default:
			b.WriteString(`\` + rest[:1])
		}
	}
}
