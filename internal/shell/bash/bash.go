// Package bash follows a line of bash or zsh: its statements, its words and its
// redirections. It hands each simple command to package programs.
package bash

import (
	"errors"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"aireadme/internal/shell/core"
	"aireadme/internal/shell/programs"
)

// A Shell follows the bash within one line.
type Shell struct {
	line      *core.Line
	flow      *core.Flow[[]string]
	functions map[string]*syntax.Stmt
}

// New returns a Shell that records in line.
func New(line *core.Line) *Shell { return &Shell{line, line.Shell, map[string]*syntax.Stmt{}} }

// Follow follows a whole line, or with an error the statements before the fault.
func (s *Shell) Follow(src string) error {
	_, err := s.follow(src, core.Stream{Incomplete: true, Terminal: true})
	return err
}

func (s *Shell) follow(src string, in core.Stream) (core.Stream, error) {
	stmts, err := parseFast(src)
	out := s.statements(stmts, in)
	if errors.Is(err, errOnlyZsh) {
		s.line.MarkOpaque() // its own syntax is not followed
		return out, nil
	}
	return out, err
}

// unknownVariable stands for unknown text in code that is parsed again, since the parser would drop that.
const unknownVariable = "${__unknown}"

// FollowNested follows code that is an argument, as of eval, and returns what it prints.
func (s *Shell) FollowNested(code string, in core.Stream) core.Stream {
	s.line.Budget.Spend(len(code))
	out, err := s.follow(strings.ReplaceAll(code, core.Unknown, unknownVariable), in)
	if errors.Is(err, core.ErrSyntax) {
		s.line.MarkOpaque()
		s.line.Proofs.DropStatus()
	} else {
		s.line.Budget.Fail(err)
	}
	return out
}

func (s *Shell) statements(stmts []*syntax.Stmt, in core.Stream) (out core.Stream) {
	for _, stmt := range stmts {
		start := s.line.Files.Dir
		out = out.Then(s.statement(stmt, in))
		s.line.Files.EndStatement(start)
	}
	return out
}

func (s *Shell) subshell(in core.Stream, stmts ...*syntax.Stmt) (out core.Stream) {
	s.flow.Subshell(func() { out = s.statements(stmts, in) })
	return out
}

func (s *Shell) statement(stmt *syntax.Stmt, in core.Stream) (out core.Stream) {
	if stmt == nil || !s.line.Budget.Enter() {
		return core.UnknownStream()
	}
	defer s.line.Budget.Leave()
	s.line.Budget.CountCommand()
	in, targets := s.redirections(stmt, in)
	s.line.Proofs.DropStatus()
	out = s.line.Redirect(targets, func() (out core.Stream) {
		if !stmt.Background {
			return s.command(stmt.Cmd, in)
		}
		s.line.OutOfSight(func() { s.flow.Subshell(func() { out = s.command(stmt.Cmd, in) }) })
		return out
	})
	if stmt.Background || stmt.Negated {
		s.line.Proofs.DropStatus()
	}
	return out
}

// command follows a statement less its redirections, and returns what it prints.
func (s *Shell) command(cmd syntax.Command, in core.Stream) (out core.Stream) {
	switch c := cmd.(type) {
	case nil:
	case *syntax.CallExpr:
		return s.simpleCommand(c, in)
	case *syntax.BinaryCmd:
		return s.chain(c, in)
	case *syntax.Block:
		return s.statements(c.Stmts, in)
	case *syntax.Subshell:
		return s.subshell(in, c.Stmts...)
	case *syntax.TimeClause:
		return s.statement(c.Stmt, in)
	case *syntax.IfClause:
		return s.conditional(c, in).Maybe()
	case *syntax.CaseClause:
		s.text(c.Word)
		for _, item := range c.Items {
			s.flow.Branch(func() { out = out.Then(s.statements(item.Stmts, in)).Maybe() })
		}
	case *syntax.ForClause:
		out = s.forLoop(c, in)
	case *syntax.WhileClause:
		out = s.whileLoop(c, in)
	case *syntax.CoprocClause:
		s.subshell(core.UnknownStream(), c.Stmt)
	case *syntax.FuncDecl:
		if c.Name != nil {
			s.functions[c.Name.Value] = c.Body
		}
	case *syntax.DeclClause:
		s.assign(c.Args)
		for _, as := range c.Args {
			if c.Variant.Value == "export" && as.Name != nil {
				s.line.Export(as.Name.Value)
			}
		}
	default:
		s.expression(c)
	}
	s.line.Proofs.DropStatus() // the success of these says nothing of the commands within them
	return out
}

// chain follows a pipeline, or statements that are joined by && and ||. The parser nests
// those to the left. They are flattened, so that a long one does not count as deep nesting.
func (s *Shell) chain(last *syntax.BinaryCmd, in core.Stream) (out core.Stream) {
	isPipe := func(c *syntax.BinaryCmd) bool { return c.Op == syntax.Pipe || c.Op == syntax.PipeAll }
	first, links := last.X, []*syntax.BinaryCmd{last}
	for {
		link, ok := first.Cmd.(*syntax.BinaryCmd)
		if !ok || len(first.Redirs) > 0 || first.Negated || isPipe(link) != isPipe(last) {
			break
		}
		first, links = link.X, append(links, link)
	}
	pipefail, _ := s.flow.Get(programs.Pipefail)
	started, startDir := len(s.line.Commands), s.line.Files.Dir
	pipeInto := func(stmt *syntax.Stmt) {
		process := s.flow.Subshell
		if stmt == last.Y {
			process = s.flow.MaybeSubshell // zsh runs the last command itself
		}
		s.line.Pipe(started, func() { process(func() { out = s.statements([]*syntax.Stmt{stmt}, out) }) })
	}
	if isPipe(last) {
		out = s.subshell(in, first)
	} else {
		out = s.statement(first, in)
	}
	for _, link := range slices.Backward(links) {
		switch {
		case link.Op == syntax.AndStmt:
			s.flow.And(func() { out = out.Then(s.statement(link.Y, in)) })
		case link.Op == syntax.OrStmt && isBareExit(link.Y):
			s.flow.If(func() {}, func() { s.line.Exit(true) }) // it passes the failure on
		case link.Op == syntax.OrStmt:
			s.line.Files.EndStatement(startDir) // a cd may be what has failed
			s.flow.If(func() {}, func() { out = out.Then(s.statement(link.Y, in).Maybe()) })
		case pipefail[0] == "true":
			s.line.Proofs.KeepingStatus(func() { pipeInto(link.Y) })
		default:
			pipeInto(link.Y)
		}
	}
	if pipefail[0] != "true" { // an option that is set after && may not have been set
		s.flow.Forget(programs.Pipefail)
	}
	return out
}

func isBareExit(stmt *syntax.Stmt) bool {
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	return ok && len(call.Args) == 1 && len(call.Assigns)+len(stmt.Redirs) == 0 && call.Args[0].Lit() == "exit"
}

// conditional follows an if, an elif or an else, with those after it.
func (s *Shell) conditional(c *syntax.IfClause, in core.Stream) (out core.Stream) {
	if c == nil {
		return out
	}
	if len(c.Cond) == 0 {
		return s.statements(c.Then, in)
	}
	then := func() { out = out.Then(s.statements(c.Then, in)) }
	otherwise := func() { out = out.Then(s.conditional(c.Else, in)) }
	test := *c.Cond[len(c.Cond)-1]
	if test.Negated {
		test.Negated, then, otherwise = false, otherwise, then
	}
	out = s.statements(c.Cond[:len(c.Cond)-1], in).Then(s.statement(&test, in))
	s.flow.If(then, otherwise)
	return out
}

func (s *Shell) forLoop(c *syntax.ForClause, in core.Stream) (out core.Stream) {
	loop, ok := c.Loop.(*syntax.WordIter)
	if !ok {
		s.expression(c.Loop)
		return s.repeat(c.Do, in)
	}
	rounds := func(items []string) { out = s.rounds(loop.Name.Value, items, c.Do, in) }
	var sole *syntax.CmdSubst // as in "for f in $(find .)"
	if len(loop.Items) == 1 && len(loop.Items[0].Parts) == 1 {
		sole, _ = loop.Items[0].Parts[0].(*syntax.CmdSubst)
	}
	if _, setsIFS := s.flow.Get("IFS"); sole != nil && !setsIFS {
		s.line.WithItems(s.subshell(in, sole.Stmts...), strings.Fields, rounds)
	} else if loop.InPos.IsValid() {
		rounds(s.fields(loop.Items...))
	} else {
		rounds(programs.Variable(s.line, "@"))
	}
	return out
}

// whileLoop follows "while read name" once for each line of its input.
func (s *Shell) whileLoop(c *syntax.WhileClause, in core.Stream) (out core.Stream) {
	s.statements(c.Cond, in)
	isOption := func(word string) bool { return word == "" || word == "-r" || word == "-d" }
	words := slices.DeleteFunc(slices.Clone(s.line.Current().Words), isOption)
	if c.Until || len(words) != 2 || words[0] != "read" {
		return s.repeat(c.Do, core.UnknownStream())
	}
	s.line.WithItems(in, core.Lines, func(lines []string) {
		s.flow.Branch(func() { out = s.rounds(words[1], lines, c.Do, core.UnknownStream()).Maybe() })
	})
	return out
}

// rounds follows a body with each item in a variable.
func (s *Shell) rounds(name string, items []string, body []*syntax.Stmt, in core.Stream) (out core.Stream) {
	if len(items) > core.MaxItems {
		items = []string{core.Unknown}
	}
	s.flow.Loop(len(items), func(i int) {
		s.flow.Set(name, items[i:i+1])
		if core.IsKnown(items[i]) {
			out = out.Then(s.statements(body, in))
		} else { // it stands for any number of items
			out = out.Then(s.repeat(body, in))
		}
	})
	return out
}

func (s *Shell) repeat(body []*syntax.Stmt, in core.Stream) (out core.Stream) {
	s.flow.Repeat(func() { out = s.statements(body, in).Maybe() })
	return out
}

// simpleCommand follows a call of a function or a program, with the assignments before it.
func (s *Shell) simpleCommand(c *syntax.CallExpr, in core.Stream) (out core.Stream) {
	argv := s.fields(c.Args...)
	if len(argv) == 0 {
		s.assign(c.Assigns)
		return out
	}
	var temporary []string
	for _, as := range c.Assigns {
		if as.Name != nil {
			temporary = append(temporary, as.Name.Value)
		}
	}
	s.line.Export(temporary...)
	body, isFunction := s.functions[argv[0]]
	if isFunction {
		temporary = append(temporary, "@")
	}
	s.flow.Shadow(temporary, func() {
		s.assign(c.Assigns)
		if !isFunction {
			out = programs.Run(s.line, argv, in)
			return
		}
		s.flow.Set("@", argv[1:])
		s.flow.Call(body, func() { out = s.statement(body, in) })
	})
	return out
}

// expression follows the substitutions within [[ ]], arithmetic and the like.
func (s *Shell) expression(root syntax.Node) {
	_, isTest := root.(*syntax.TestClause)
	walk(root, func(n syntax.Node) bool {
		w, isWord := n.(*syntax.Word)
		if text := s.text(w); !isTest && syntax.ValidName(text) {
			s.flow.Forget(text) // arithmetic may assign to any name in it
		}
		return !isWord && s.line.Budget.Spend(1)
	})
}
