package programs

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"aireadme/internal/hookio"
	"aireadme/internal/shell/core"
)

func isAssignment(arg string) bool {
	name, _, ok := strings.Cut(arg, "=")
	return ok && syntax.ValidName(name)
}

// env follows env and sudo, which may set variables and the directory for a command.
func env(c *call) {
	argv, dir := append(strings.Fields(c.last("-S", "--split-string")), c.operands...), c.last("-D", "--chdir")
	if c.name == "env" {
		dir = c.last("-C", "--chdir")
	}
	c.within(dir, func() {
		for ; len(argv) > 0 && isAssignment(argv[0]); argv = argv[1:] {
			name, value, _ := strings.Cut(argv[0], "=")
			c.line.Shell.Set(name, []string{value})
			c.line.Export(name)
		}
		c.runs(argv)
	})
}

// runsBash follows code in a new bash with these arguments.
func (c *call) runsBash(code string, args ...string) {
	c.within("", func() {
		c.line.Shell.Set("@", args)
		c.line.Shell.Forget(Pipefail)
		c.setPipefail(c.args[:len(c.args)-len(c.operands)])
		c.out = c.line.FollowBash(code, c.in)
	})
}

// shell follows bash and its like.
func shell(c *call) {
	switch n := len(c.operands); {
	case c.has("-c") && n > 0:
		c.runsBash(c.operands[0], c.operands[min(2, n):]...)
	case n > 0 && !c.has("-s") && c.operands[0] != "-":
		c.standsFor(c.operands)
		unknownProgram(c)
	default:
		code := c.in.Word()
		c.in = core.UnknownStream()
		c.runsBash(code, c.operands...)
	}
}

// standsFor records a command that the call stands for, as "python -m pytest" does for
// "pytest". Patterns see it, but what it does to files is not followed.
func (c *call) standsFor(argv []string) {
	c.line.Current().Wraps = true
	c.line.Proofs.AddToStatus(c.line.Start(argv, core.Stream{}))
}

// eval follows eval, and trap, whose code runs at some later time.
func eval(c *call) {
	if c.name == "eval" {
		c.out = c.line.FollowBash(strings.Join(c.operands, " "), c.in)
	} else if len(c.operands) > 1 {
		c.runsBash(c.operands[0], core.Unknown)
	}
}

// shellOption follows su and nix-shell, which take a line of shell as an option.
func shellOption(c *call) {
	c.line.MarkOpaque()
	c.runsBash(c.last("-c", "--command", "--run"))
}

// flock runs its operands, or after -c a line of shell.
func flock(c *call) {
	if isOneOf(at(c.operands, 0), "-c", "--command") {
		c.runsBash(at(c.operands, 1))
	} else {
		c.runs(c.operands)
	}
}

// rtk follows a proxy that shortens the output of commands for agents.
func rtk(c *call) {
	switch at(c.operands, 0) {
	case "read":
		c.operands[0] = "cat"
	case "proxy", "test", "err", "summary":
		c.operands = c.operands[1:]
	}
	c.out = Run(c.line, c.operands, c.in).Maybe()
}

// launch follows npx and its like, which fetch a program and run it.
func launch(c *call) {
	c.line.MarkOpaque()
	if len(c.operands) == 0 {
		c.runsBash(c.last("-c"))
		return
	}
	if version := strings.LastIndexByte(c.operands[0], '@'); version > 0 {
		c.operands[0] = c.operands[0][:version]
	}
	c.runs(c.operands)
}

func xargs(c *call) {
	if file := c.last("-a", "--arg-file"); file != "" {
		c.files.Record(hookio.Read, file)
		c.in = core.UnknownStream()
	}
	mark, split := c.last("-I", "-J"), strings.Fields
	if c.has("-i") {
		mark = "{}"
	}
	if mark != "" || c.has("-d", "--delimiter") {
		split = core.Lines
	}
	c.line.WithItems(c.in, split, func(items []string) {
		switch {
		case len(c.operands) == 0 || len(items) == 0:
		case mark != "":
			c.runForEach(c.operands, mark, items)
		case c.last("-n", "--max-args") == "1":
			c.runForEach(append(slices.Clip(c.operands), "{}"), "{}", items)
		default:
			Run(c.line, slices.Concat(c.operands, items), core.UnknownStream())
		}
	})
}

// runForEach follows a command once for each item, which takes the place of mark in it.
func (c *call) runForEach(template []string, mark string, items []string) {
	for _, item := range items {
		var argv []string
		for _, arg := range template {
			if c.line.Budget.Spend(len(arg) + strings.Count(arg, mark)*len(item)) {
				argv = append(argv, strings.ReplaceAll(arg, mark, item))
			}
		}
		c.line.Budget.CountCommand()
		Run(c.line, argv, core.UnknownStream())
	}
}

// pwsh follows "pwsh -Command CODE".
func pwsh(c *call) {
	startsCode := func(arg string) bool { return isOneOf(strings.ToLower(arg), "-c", "-com", "-command") }
	i := slices.IndexFunc(c.args, startsCode)
	code := strings.Join(c.args[i+1:], " ")
	if code == "-" {
		code = c.in.Word()
	}
	if i < 0 {
		unknownProgram(c)
	} else {
		c.within("", func() { _ = c.line.FollowPowerShell(c.line, code) }) // an error makes it opaque
	}
}

// windowsCmd finds the commands of "cmd /c" for patterns. Agents call npm that way
// where PowerShell may run no scripts.
func windowsCmd(c *call) {
	i := slices.IndexFunc(c.args, func(arg string) bool { return isOneOf(arg, "/c", "/C", "//c", "//C") })
	code := strings.NewReplacer(`"`, "", "2>&1", "").Replace(strings.Join(c.args[i+1:], " "))
	for command := range strings.FieldsFuncSeq(code, func(r rune) bool { return r == '&' || r == '|' }) {
		if argv := strings.Fields(command); i >= 0 && len(argv) > 0 {
			c.line.Proofs.AddToStatus(c.line.Start(argv, core.Stream{}))
		}
	}
	if strings.ContainsAny(strings.ReplaceAll(code, "&&", ""), "&|") {
		c.line.Proofs.DropStatus()
	}
	unknownProgram(c)
}
