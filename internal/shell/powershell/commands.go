package powershell

import (
	"path"
	"slices"
	"strings"

	"aireadme/internal/shell/core"
	"aireadme/internal/shell/programs"
)

// A call is one use of a cmdlet.
type call struct {
	shell      *shell
	name       string
	parameters map[string]value // by their full names in lower case
	in         *value           // nil if nothing is piped in
	out        value            // unknown, unless the cmdlet's function sets it
}

// has reports whether a parameter is given, and not switched off.
func (c *call) has(name string) bool {
	v, given := c.parameters[name]
	return given && v.String() != "False"
}

func (c *call) text(name string) string { return c.parameters[name].String() }

// command follows a cmdlet or a program, and returns what it gives.
func (s *shell) command(words []word, in *value) value {
	switch keyword := words[0].source; keyword {
	case "exit", "return", "throw", "break", "continue":
		return s.jump(keyword, words[1:])
	}
	inner := *s
	inner.piped = in
	all := inner.operands(words)
	s.line.Proofs.DropStatus()
	typed, args := strings.ToLower(all[0].String()), all[1:]
	if typed == "cd.." {
		typed, args = "cd", []operand{{value: text("..")}}
	}
	c := &call{shell: s, name: cmdletName(typed), in: in, out: unknown()}
	row := lookup(c.name)
	if row.run == nil {
		return s.program(all, in)
	}
	// Patterns see the name as typed and the cmdlet's own, and each option in full too.
	argv := append(flatten(args), c.bind(row, args)...)
	for _, name := range slices.Compact([]string{typed, c.name}) {
		s.line.Proofs.AddToStatus(s.line.Start(append([]string{name}, argv...), input(in)))
		s.line.Current().IgnoresCase = true
	}
	if slices.ContainsFunc(args, isSplat) {
		s.line.MarkOpaque() // its parameters are not known
	} else if !c.has("whatif") {
		row.run(c)
	}
	return c.out
}

// isSplat reports whether an argument is @name, which passes the entries of a table as parameters.
func isSplat(arg operand) bool {
	return strings.HasPrefix(arg.source, "@") && !strings.ContainsAny(arg.source, `({'"`)
}

func flatten(args []operand) (words []string) {
	for _, arg := range args {
		words = append(words, arg.items...)
	}
	return words
}

func input(in *value) core.Stream {
	if in == nil {
		return core.Stream{Incomplete: true, Terminal: true}
	}
	return in.stream("\n")
}

// bind gives each argument to its parameter, and returns the full names of the options that were cut short.
func (c *call) bind(row cmdlet, args []operand) (inFull []string) {
	c.parameters = map[string]value{}
	var unnamed []value
	for i := 0; i < len(args); i++ {
		option, isOption := strings.CutPrefix(args[i].source, "-")
		if !isOption || strings.Trim(option, "0123456789") == "" {
			unnamed = append(unnamed, args[i].value)
			continue
		}
		typed, _, isJoined := strings.Cut(option, ":")
		name, takesValue := row.parameter(typed)
		switch _, joined, _ := strings.Cut(args[i].String(), ":"); {
		case isJoined:
			c.parameters[name] = text(joined)
		case takesValue && i+1 < len(args):
			i++
			c.parameters[name] = args[i].value
		default:
			c.parameters[name] = text("True")
		}
		if name != typed {
			inFull = append(inFull, "-"+name)
		}
	}
	for _, name := range row.positional {
		if len(unnamed) > 0 && !c.has(name) && (name != "path" || !c.has("literalpath")) {
			c.parameters[name], unnamed = unnamed[0], unnamed[1:]
		}
	}
	return inFull
}

// parameter returns the full name of a parameter that may be cut short, and whether
// it takes a value. One that is not known is taken for a switch.
func (row cmdlet) parameter(typed string) (name string, takesValue bool) {
	// The switches come before the other names since their short forms matter: -f is -Force, and not -Filter.
	switches := list("force recurse append nonewline noclobber whatif quiet simplematch casesensitive notmatch " +
		"file directory raw passthru")
	common := list("literalpath filter include exclude encoding inputobject erroraction ea errorvariable " +
		"warningaction wa outvariable informationaction progressaction stream credential")
	if typed == "filepath" { // Out-File and its like call it so
		typed = "path"
	}
	all := slices.Concat(row.positional, switches, row.valued, common)
	i := slices.Index(all, typed)
	if i < 0 {
		i = slices.IndexFunc(all, func(name string) bool { return strings.HasPrefix(name, typed) })
	}
	if i < 0 {
		return typed, false
	}
	return all[i], !slices.Contains(switches, all[i])
}

// program follows a program that is no part of PowerShell, as it would under bash.
func (s *shell) program(words []operand, in *value) value {
	argv := flatten(words)
	for i, arg := range argv {
		// A backslash in an argument may as well belong to a regular expression or a message.
		slashed := strings.ReplaceAll(arg, `\`, "/")
		if dir := path.Dir(slashed); slashed != arg && (i == 0 || dir != "/" && s.files.IsDir(dir)) {
			argv[i] = slashed
		} else if i == 0 && !strings.Contains(arg, "/") {
			argv[i] = strings.TrimSuffix(strings.ToLower(arg), ".cmd")
		}
	}
	return printed(programs.Run(s.line, argv, input(in)))
}

// CallsCmdlet reports whether a line is valid PowerShell that calls one of its cmdlets for files.
func CallsCmdlet(line string) bool {
	hasNoun := func(afterDash string) bool {
		noun, _, _ := strings.Cut(strings.ToLower(afterDash[:min(len(afterDash), 10)]), " ")
		return slices.Contains([]string{"content", "item", "childitem", "location", "file", "string"}, noun)
	}
	mayCall := false // nearly every line is bash, and is not parsed here
	for _, after, more := strings.Cut(line, "-"); more && !mayCall; _, after, more = strings.Cut(after, "-") {
		mayCall = after != "" && strings.IndexByte("cilfsCILFS", after[0]) >= 0 && hasNoun(after)
	}
	if !mayCall {
		return false
	}
	commands, err := Commands(line)
	return err == nil && slices.ContainsFunc(commands, func(words []core.Span) bool {
		name := strings.ToLower(line[words[0].Start:words[0].End])
		return hasNoun(name[strings.IndexByte(name, '-')+1:]) && lookup(name).run != nil
	})
}
