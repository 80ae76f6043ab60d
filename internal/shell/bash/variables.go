package bash

import (
	"slices"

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
		case as.Index != nil || as.Append && as.Array == nil:
			s.flow.Forget(as.Name.Value)
		case as.Append:
			s.line.Budget.Spend(16 * len(programs.Variable(s.line, as.Name.Value)))
			s.flow.Set(as.Name.Value, slices.Concat(programs.Variable(s.line, as.Name.Value), values))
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

// parameter returns the value of $name, ${name[@]}, ${name%word} and their like.
func (s *Shell) parameter(p *syntax.ParamExp) []string {
	index, _ := p.Index.(*syntax.Word)
	all := p.Param != nil && (p.Param.Value == "@" || index != nil && index.Lit() == "@")
	if p.Param == nil || p.Excl || p.Length || p.IsSet || p.Flags != nil || p.Slice != nil || p.Modifiers != nil ||
		p.Repl != nil || all && p.Exp != nil || !all && p.Index != nil {
		s.expression(p)
		return []string{core.Unknown}
	}
	values := programs.Variable(s.line, p.Param.Value)
	if !all && len(values) != 1 {
		s.line.MarkOpaque() // of an array without an index, bash takes the first word and zsh all
		values = append(slices.Clip(values), "")[:1]
	}
	if p.Exp != nil {
		return []string{s.modify(values[0], p.Exp.Op.String(), s.text(p.Exp.Word))}
	}
	return values
}

// modify applies the operator of ${name:-word}, ${name%word} and their like.
func (s *Shell) modify(value, operator, word string) string {
	switch {
	case operator == ":-" && value == "":
		return word
	case operator == ":-", operator == ":?":
		return value
	case !slices.Contains([]string{"#", "##", "%", "%%"}, operator), !core.IsKnown(value + word),
		len(value) > core.MaxPath, len(word) > 100, !s.line.Budget.Spend(64 * len(value)):
		return core.Unknown
	}
	for n := range len(value) + 1 {
		if len(operator) == 2 { // a doubled one removes as much as it can
			n = len(value) - n
		}
		cut, rest := value[:n], value[n:]
		if operator[0] == '%' {
			cut, rest = value[len(value)-n:], value[:len(value)-n]
		}
		if core.Match(word, cut) {
			return rest
		}
	}
	return value
}
