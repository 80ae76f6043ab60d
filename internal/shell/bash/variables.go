package bash

import (
	"mvdan.cc/sh/v3/syntax"

	"aireadme/internal/shell/core"
	"aireadme/internal/shell/programs"
)

// assign follows assignments. A variable holds a list of words: one, or those of an array.
func (s *Shell) assign(assigns []*syntax.Assign) {
	for _, as := range assigns {
		values := []string{s.text(as.Value)}
		if as.Array != nil {
			values = nil
			for _, elem := range as.Array.Elems {
				if elem.Value != nil {
					values = append(values, s.fields(elem.Value)...)
				}
			}
		}
		switch {
		case as.Name == nil || as.Naked:
		case as.Index != nil || as.Append:
			s.flow.Forget(as.Name.Value)
		default:
			s.flow.Set(as.Name.Value, values)
		}
	}
}

// expansion returns the value of a part of a word that starts with $, ` or <(: one
// string, or several for "$@" and its like.
func (s *Shell) expansion(part syntax.WordPart) []string {
	values := []string{core.Unknown}
	switch p := part.(type) {
	case *syntax.CmdSubst:
		var out core.Stream
		s.line.OutOfSight(func() { out = s.subshell(core.UnknownStream(), p.Stmts...) })
		if showsFile := len(p.Stmts) == 1 && p.Stmts[0].Cmd == nil; !showsFile { // as $(< file) does
			values[0] = out.Word()
		}
	case *syntax.ProcSubst:
		s.subshell(core.UnknownStream(), p.Stmts...)
		values[0] = "/dev/fd/63"
	case *syntax.ParamExp:
		values = s.parameter(p)
	case *syntax.ArithmExp:
		s.expression(p)
	}
	for _, v := range values {
		if !s.line.Budget.Spend(len(v) + 1) {
			return []string{core.Unknown}
		}
	}
	return values
}

// parameter returns the value of $name or ${name[@]}. That of ${name%word} and its like is unknown.
func (s *Shell) parameter(p *syntax.ParamExp) []string {
	index, _ := p.Index.(*syntax.Word)
	all := p.Param != nil && (p.Param.Value == "@" || index != nil && index.Lit() == "@")
	hasOperator := p.Excl || p.Length || p.IsSet || p.Flags != nil || p.Slice != nil || p.Modifiers != nil ||
		p.Exp != nil || p.Repl != nil
	if p.Param == nil || hasOperator || !all && p.Index != nil {
		s.expression(p)
		return []string{core.Unknown}
	}
	values := programs.Variable(s.line, p.Param.Value)
	if !all && len(values) != 1 {
		return []string{core.Unknown} // bash and zsh differ on an array without an index
	}
	return values
}
