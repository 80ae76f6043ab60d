// Package programs knows what the usual programs do with their arguments: which
// files they read and change, what they print, and which other command they run.
// [Run] follows one command, and table.go has a row for each program.
package programs

import (
	"cmp"
	"slices"
	"strings"

	"aireadme/internal/hookio"
	"aireadme/internal/shell/core"
)

// A program is one row of the table of programs. Most fields are lists of its options.
type program struct {
	op   hookio.Op // what it does to its operands
	skip int       // how many operands come first that are not paths

	valued   []string // these take a value which is no path
	attached []string // these take the rest of their own word as a value, as in "sed -i.bak"
	inputs   []string // the value of these is a path that is consulted
	outputs  []string // the value of these is a path that is written
	instead  []string // with these no operand is skipped, as with "grep -e"
	quiet    []string // with these it shows no content and changes nothing
	// flags, if set, are all its other options that are understood. With any further one
	// the call is opaque. What it does to its operands still counts, since a leak cannot be undone.
	flags []string

	ordered     bool // its options end at the first operand
	wraps       bool // its operands are a command to run
	byHand      bool // its changes are spelled out in the line, and are not generated
	hidesStatus bool // it may succeed though a command that it runs has failed
	// run, if set, is called in place of applying op to the operands.
	run func(*call)
}

// A call is one use of a program.
type call struct {
	line  *core.Line
	files *core.Files

	name     string
	args     []string // as given
	options  []option
	skipped  []string
	operands []string // without the skipped ones

	in  core.Stream
	out core.Stream // what it prints, which is unknown unless the program's function sets it
}

type option struct{ name, value string }

// Run follows one command with its standard input, and returns what it prints.
func Run(line *core.Line, argv []string, in core.Stream) (out core.Stream) {
	if len(argv) == 0 || !line.Budget.Enter() {
		return core.UnknownStream()
	}
	defer line.Budget.Leave()
	p := lookup(programName(argv[0]))
	line.Proofs.DropStatus()
	index := line.Start(argv, in)
	line.Current().Wraps = p.wraps
	if strings.ContainsAny(argv[0], `/\`) && !isInstalled(argv[0]) {
		line.MarkOpaque() // it may be a script of the project that happens to be called "test"
		if argv[0][0] != '/' {
			line.Files.Record(hookio.Name, argv[0])
		}
	}
	out = p.follow(line, programName(argv[0]), argv[1:], in)
	if p.hidesStatus {
		line.Proofs.DropStatus()
	}
	line.Proofs.AddToStatus(index)
	return out
}

// Like records what a program would do, for a command of another language that does the same.
func Like(line *core.Line, argv ...string) core.Stream {
	return lookup(argv[0]).follow(line, argv[0], argv[1:], core.Stream{})
}

// Wrapped returns the end of argv that is the command which a wrapper such as sudo runs, or nil.
func Wrapped(argv []string) []string {
	p := lookup(programName(argv[0]))
	c := p.parse(argv[1:])
	if !p.wraps || c.has(p.quiet...) {
		return nil
	}
	for len(c.operands) > 0 && isAssignment(c.operands[0]) {
		c.operands = c.operands[1:]
	}
	return c.operands
}

// ShowsOnlyNames reports whether a program, such as wc, shows nothing of what it reads.
func ShowsOnlyNames(name string) bool { return lookup(name).op == hookio.List }

func programName(path string) string {
	return strings.TrimSuffix(path[strings.LastIndexAny(path, `/\`)+1:], ".exe")
}

func isInstalled(path string) bool {
	top, _, _ := strings.Cut(path[1:], "/")
	return path[0] == '/' && isOneOf(top, "bin", "sbin", "usr", "opt", "nix")
}

// runAs follows the call as if it were one of another program, with other arguments.
func (c *call) runAs(p program, name string, args []string) {
	c.out = p.follow(c.line, name, args, c.in)
}

// follow records what the program does with these arguments and this input, and returns what it prints.
func (p program) follow(line *core.Line, name string, args []string, in core.Stream) core.Stream {
	c := p.parse(args)
	c.line, c.files, c.name, c.in, c.out = line, line.Files, name, in, core.UnknownStream()
	defer func(byHand bool) { c.files.ByHand = byHand }(c.files.ByHand)
	c.files.ByHand = c.files.ByHand || p.byHand

	c.files.Record(hookio.Name, c.all(p.inputs...)...)
	isStrange := func(o option) bool { return !slices.Contains(p.flags, o.name) && !p.takesValue(o.name) }
	if p.flags != nil && !c.has(p.quiet...) && slices.ContainsFunc(c.options, isStrange) {
		c.line.MarkOpaque()
	}
	switch {
	case p.op != hookio.None && c.has("--help", "--version"):
		if p.op == hookio.Name && !isOneOf(args[len(args)-1], "--help", "--version") {
			c.line.MarkOpaque() // as in "bump --version 2"
		}
		return c.out
	case c.has(p.quiet...),
		c.line.DiscardsOutput && (p.op == hookio.Search || isOneOf(name, "cat", "head", "tail", "diff")):
		c.files.Record(min(p.op, hookio.List), c.operands...)
	case p.run != nil:
		p.run(c)
	case p.wraps:
		c.runs(c.operands)
	default:
		c.files.Record(p.op, c.operands...)
	}
	for _, path := range slices.DeleteFunc(c.all(p.outputs...), func(path string) bool { return path == "-" }) {
		c.files.Write(path, core.UnknownStream())
	}
	return c.out
}

// parse sorts arguments into options and operands, as getopt does.
func (p program) parse(args []string) *call {
	c := &call{args: args}
	for len(args) > 0 {
		switch arg := args[0]; {
		case arg == "--":
			c.operands, args = append(c.operands, args[1:]...), nil
		case len(arg) > 1 && arg[0] == '-':
			args = p.parseOption(c, arg, args[1:])
		case p.ordered || p.wraps:
			c.operands, args = slices.Clone(args), nil
		default:
			c.operands, args = append(c.operands, arg), args[1:]
		}
	}
	if !c.has(p.instead...) {
		n := min(p.skip, len(c.operands))
		c.skipped, c.operands = c.operands[:n:n], c.operands[n:]
	}
	return c
}

// parseOption adds a long option, or a bundle of short ones, and returns the arguments that are left.
func (p program) parseOption(c *call, arg string, rest []string) []string {
	name, value, hasValue := strings.Cut(arg, "=")
	if arg[1] != '-' {
		for i := 1; ; i++ {
			name, value, hasValue = "-"+arg[i:i+1], arg[i+1:], i+1 < len(arg)
			if !hasValue || i == maxBundle || p.takesValue(name) || slices.Contains(p.attached, name) {
				break
			}
			c.options = append(c.options, option{name: name})
		}
	}
	if !hasValue && p.takesValue(name) && len(rest) > 0 {
		value, rest = rest[0], rest[1:]
	}
	c.options = append(c.options, option{name, value})
	return rest
}

// maxBundle is how many short options one word may have.
const maxBundle = 64

func (p program) takesValue(name string) bool {
	return slices.Contains(p.valued, name) || slices.Contains(p.inputs, name) || slices.Contains(p.outputs, name)
}

func isOneOf(word string, words ...string) bool { return slices.Contains(words, word) }

// has reports whether the call has one of these options.
func (c *call) has(names ...string) bool {
	return slices.ContainsFunc(c.options, func(o option) bool { return slices.Contains(names, o.name) })
}

// all returns the values of these options.
func (c *call) all(names ...string) (values []string) {
	for _, o := range c.options {
		if slices.Contains(names, o.name) {
			values = append(values, o.value)
		}
	}
	return values
}

// last returns the value of the last of these options, which overrides the others.
func (c *call) last(names ...string) string {
	values := c.all(names...)
	return at(values, len(values)-1)
}

// at returns the word at an index, or "" past either end.
func at(words []string, i int) string {
	if i < 0 || i >= len(words) {
		return ""
	}
	return words[i]
}

// runs follows a command that takes over the call's input and output.
func (c *call) runs(argv []string) { c.out = Run(c.line, argv, c.in) }

// within follows body in a process of its own, which starts in dir unless that is empty.
func (c *call) within(dir string, body func()) {
	c.line.Shell.Subshell(func() {
		if dir != "" {
			c.files.Dir = cmp.Or(c.files.Abs(dir), c.files.Abs(core.Unknown))
		}
		body()
	})
}

// input returns the content of the operands, or the standard input if there are none.
func (c *call) input() (content core.Stream) {
	if len(c.operands) == 0 {
		return c.in
	}
	for _, arg := range c.operands {
		if arg == "-" {
			content = content.Then(c.in)
		} else {
			content = content.Then(c.files.Content(arg))
		}
	}
	return content
}
