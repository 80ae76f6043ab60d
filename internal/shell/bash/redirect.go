package bash

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"aireadme/internal/hookio"
	"aireadme/internal/shell/core"
	"aireadme/internal/shell/programs"
)

// redirections returns a statement's input, and where its output goes.
func (s *Shell) redirections(stmt *syntax.Stmt, in core.Stream) (_ core.Stream, targets []core.Redirection) {
	call, _ := stmt.Cmd.(*syntax.CallExpr)
	program := ""
	if call != nil && len(call.Args) > 0 {
		program = call.Args[0].Lit()
	}
	for _, r := range stmt.Redirs {
		if zshRedirectsOtherwise(r) {
			s.expression(r.Word)
			s.line.MarkOpaque()
			continue
		}
		switch r.Op {
		case syntax.Hdoc, syntax.DashHdoc, syntax.WordHdoc, syntax.RdrIn, syntax.RdrInOut, syntax.DplIn:
			if source := s.input(r, program); r.N == nil || r.N.Value == "0" {
				in = source
			}
		default:
			path := s.path(r.Word)
			if r.Op == syntax.DplOut && strings.Trim(path, "0123456789-"+core.Unknown) == "" {
				path = "" // it is another descriptor
			}
			redirectsShell := program == "exec" && len(call.Args) == 1 // the file gets the output of later commands
			targets = append(targets, core.Redirection{
				Path: path, Appends: strings.Contains(r.Op.String(), ">>"),
				Stdout: (r.N == nil || r.N.Value == "1") && !redirectsShell,
			})
		}
	}
	return in, targets
}

// path expands the word of a redirection.
func (s *Shell) path(w *syntax.Word) string {
	if fields := s.fields(w); len(fields) == 1 {
		return fields[0]
	}
	return core.Unknown
}

// input returns what a redirection gives a program to read.
func (s *Shell) input(r *syntax.Redirect, program string) core.Stream {
	switch sub, isCommand := r.Word.Parts[0].(*syntax.ProcSubst); {
	case r.Op == syntax.DplIn:
		return core.UnknownStream()
	case r.Op == syntax.WordHdoc:
		return core.Typed(s.text(r.Word) + "\n")
	case r.Op == syntax.Hdoc || r.Op == syntax.DashHdoc:
		return core.Typed(s.heredoc(r))
	case isCommand:
		return s.subshell(core.UnknownStream(), sub.Stmts...)
	}
	path, op := s.path(r.Word), hookio.Read
	if programs.ShowsOnlyNames(program) { // "wc -l < f" shows nothing of f
		op = hookio.List
	}
	s.line.Files.Record(op, path)
	return s.line.Files.Content(path)
}

func (s *Shell) heredoc(r *syntax.Redirect) string {
	if r.Hdoc == nil {
		return ""
	}
	isQuoted := r.Word.Lit() == "" || strings.Contains(r.Word.Lit(), `\`)
	var pieces []string
	for _, part := range r.Hdoc.Parts {
		switch lit, isLit := part.(*syntax.Lit); {
		case isLit && isQuoted:
			pieces = append(pieces, lit.Value)
		case isLit:
			pieces = append(pieces, core.Unescape(lit.Value, "$`\\"))
		default:
			pieces = append(pieces, strings.Join(s.expansion(part), " "))
		}
	}
	text := strings.ReplaceAll(strings.Join(pieces, ""), unknownVariable, core.Unknown)
	s.line.Budget.Spend(len(text))
	if r.Op != syntax.DashHdoc {
		return text
	}
	var b strings.Builder
	for line := range strings.Lines(text) {
		b.WriteString(strings.TrimLeft(line, "\t"))
	}
	return b.String()
}
