// Package powershell follows the PowerShell that agents write: pipelines, strings,
// variables, branches, loops, and the cmdlets for files. Any other expression has
// an unknown value, and any other program is followed as it is under bash.
// To follow code is to work out, without running it, which commands it runs and which files it touches.
package powershell

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"aireadme/internal/shell/core"
)

// A shell follows one piece of PowerShell.
type shell struct {
	line  *core.Line
	files *core.Files
	flow  *core.Flow[value]
	// start is where the process began. .NET takes relative paths from there, whatever Set-Location says.
	start core.Place
	piped *value // what is piped into the command whose arguments are being followed, or nil
}

// Follow records in line what some code does. If the code does not parse, the line is only
// marked opaque, which says that it may change files that are not listed.
func Follow(line *core.Line, code string) error {
	s := shell{line, line.Files, core.NewFlow(line, &line.Budget, unknown()), line.Files.Place, nil}
	return s.follow(code)
}

func (s *shell) follow(code string) error {
	commands, err := parse(code)
	if err == nil && s.line.Budget.Spend(len(code)) {
		s.statements(commands)
	}
	if err != nil || core.ContainsAny(code, "‘’“”") { // PowerShell takes these for quotes, and the parser for text
		s.line.MarkOpaque()
	}
	return err
}

// cutAtOperator splits commands at the first of the given operators, such as ";", that joins two of them.
func cutAtOperator(commands []command, operators ...string) (head, rest []command) {
	for i := 1; i < len(commands); i++ {
		if slices.Contains(operators, commands[i].link) {
			return commands[:i], commands[i:]
		}
	}
	return commands, nil
}

// statements follows commands, and returns the objects that they give.
func (s *shell) statements(commands []command) (out value) {
	if !s.line.Budget.Enter() {
		return unknown()
	}
	defer s.line.Budget.Leave()
	for start := s.files.Dir; len(commands) > 0 && s.line.Budget.Err == nil; {
		var head []command
		head, commands = cutAtOperator(commands, ";", "&&", "||")
		run := func() { out = out.then(s.pipeline(head)) }
		switch head[0].link {
		case "&&":
			s.flow.And(run)
		case "||":
			s.flow.If(func() {}, run)
			out = unknown()
		default:
			s.files.EndStatement(start)
			start = s.files.Dir
			run()
		}
	}
	return out
}

// pipeline follows a pipeline, an assignment, or a statement such as an if.
func (s *shell) pipeline(commands []command) (out value) {
	s.line.Budget.CountCommand()
	if s.line.Budget.Err != nil {
		return unknown()
	}
	words := commands[0].words
	if len(words) > 0 && isKeyword(words[0].source) {
		return s.compound(words[0].source, words[1:])
	}
	s.line.Proofs.DropStatus() // the exit status no longer tells whether the statement before succeeded
	if len(commands) > 1 && commands[1].link == "=" {
		var v value
		s.line.OutOfSight(func() { v = s.pipeline(commands[1:]) })
		s.assign(words, v)
		return value{}
	}
	var in *value // nil if nothing is piped in
	started := len(s.line.Commands)
	for i, c := range commands {
		discards := i+1 < len(commands) && len(commands[i+1].words) > 0 && commands[i+1].words[0].source == "out-null"
		s.line.Pipe(started, func() { out = s.element(c, in, discards) })
		in = new(out)
	}
	if len(commands) > 1 || commands[0].isExpression {
		s.line.Proofs.DropStatus()
	}
	return out
}

// element follows one command of a pipeline, with its redirections.
func (s *shell) element(c command, in *value, discards bool) (out value) {
	var targets []core.Redirection
	for _, r := range c.redirections {
		path := s.word(r.target).String()
		if r.target.source == "$null" || r.target.source == "nul" {
			path = "/dev/null"
		}
		appends := strings.HasSuffix(r.operator, ">>")
		targets = append(targets, core.Redirection{Path: s.path(path), Stdout: r.operator[0] != '2', Appends: appends})
	}
	if discards {
		targets = append(targets, core.Redirection{Path: "/dev/null", Stdout: true})
	}
	piped := s.line.Redirect(targets, func() core.Stream {
		if c.isExpression || len(c.words) == 0 {
			out = s.expression(c.words)
		} else {
			out = s.command(c.words, in)
		}
		if targets == nil {
			return core.UnknownStream()
		}
		return out.stream("\n")
	})
	if piped.IsEmpty() {
		return value{}
	}
	return out
}

// assign follows "$name = v". After any other change, such as "$name[0] = v", the variable is unknown.
func (s *shell) assign(target []word, v value) {
	for _, w := range target {
		i := slices.IndexFunc(w.pieces, func(p piece) bool { return p.kind == variablePiece }) // a type may come first
		if i >= 0 && i == len(w.pieces)-1 && len(target) == 1 {
			s.flow.Set(w.pieces[i].text, v)
			if name, ok := strings.CutPrefix(strings.ToUpper(w.pieces[i].text), "ENV:"); ok {
				s.line.Shell.Set(name, []string{v.String()})
				s.line.Export(name)
			}
		} else if i >= 0 {
			s.flow.Forget(w.pieces[i].text)
		}
	}
}

// compound follows a statement that starts with a keyword, by the words after that.
func (s *shell) compound(keyword string, words []word) (out value) {
	var head, block []command
	for _, w := range words {
		for _, p := range w.pieces {
			switch p.kind {
			case groupPiece:
				head = p.body
			case blockPiece:
				block = p.body
			}
		}
	}
	body := func() { s.statements(block) }
	switch condition := conditionText(head); {
	case keyword == "function" || keyword == "param":
		for _, parameters := range head {
			s.assign(parameters.words, unknown())
		}
		s.scriptBlock(block)
	case keyword == "foreach" && len(head) > 1 && len(head[0].words) > 0:
		s.loop(s.statements(head[1:]), strings.TrimPrefix(head[0].words[0].source, "$"), block)
	case keyword == "try" || keyword == "finally":
		s.flow.Loop(1, func(int) { body() })
	// Windows PowerShell has no && or ||, so these conditions count as tests of the statement before.
	case keyword == "if" && (condition == "$?" || condition == "$lastexitcode-eq0"):
		s.flow.If(body, func() {})
	case keyword == "if" && slices.Contains([]string{"!$?", "-not$?", "$lastexitcode", "$lastexitcode-ne0"}, condition):
		s.flow.If(func() {}, body)
	case keyword == "while" || keyword == "for" || keyword == "do":
		s.flow.Repeat(func() { s.statements(slices.Concat(head, block)) })
	default:
		s.statements(head)
		s.flow.Branch(body)
	}
	return unknown()
}

// conditionText returns the source of a short condition without its blanks.
func conditionText(condition []command) (source string) {
	if len(condition) == 1 && len(condition[0].words) <= 3 {
		for _, w := range condition[0].words {
			source += w.source
		}
	}
	return source
}

// loop follows a block once for each item, with the item in a variable.
func (s *shell) loop(over value, variable string, block []command) {
	s.flow.Loop(len(over.items), func(i int) {
		s.flow.Set(variable, value{items: over.items[i : i+1], search: over.search})
		if core.IsKnown(over.items[i]) {
			s.statements(block)
		} else { // it stands for any number of items
			s.flow.Repeat(func() { s.statements(block) })
		}
	})
}

// jump follows exit, return, throw, break and continue.
func (s *shell) jump(keyword string, args []word) value {
	out := s.expression(args)
	if status, _ := strconv.Atoi(out.String()); keyword == "break" || keyword == "continue" {
		s.flow.Jump()
	} else {
		passesFailureOn := len(args) > 0 && args[0].source == "$lastexitcode"
		s.line.Exit(keyword == "throw" || keyword == "exit" && (status != 0 || passesFailureOn))
	}
	return out
}

// scriptBlock follows a function, or a block that is passed as a value, where it stands.
// $_ is each item that is piped in. Without a pipe, the block may run any number of times.
func (s *shell) scriptBlock(block []command) {
	s.flow.Shadow([]string{"_"}, func() { s.loop(*cmp.Or(s.piped, new(unknown())), "_", block) })
}
