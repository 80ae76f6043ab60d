package bash

import (
	"cmp"
	"slices"
	"strings"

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
			old := programs.Variable(s.line, as.Name.Value)
			s.line.Budget.Spend(16 * len(old))
			s.flow.Set(as.Name.Value, slices.Concat(old, values))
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
		all && (p.Exp != nil || p.Repl != nil) || !all && p.Index != nil {
		s.expression(p)
		return []string{core.Unknown}
	}
	values := programs.Variable(s.line, p.Param.Value)
	if all {
		return values
	}
	value := core.Unknown // bash and zsh differ on an array without an index
	if len(values) == 1 {
		value = values[0]
	}
	if p.Exp != nil {
		s.line.Budget.Spend(64 * min(len(value), core.MaxPath))
		value = modify(value, p.Exp.Op, s.text(p.Exp.Word))
	}
	if p.Repl != nil {
		value = substitute(value, s.text(p.Repl.Orig), s.text(p.Repl.With), p.Repl.All)
	}
	return []string{value}
}

// modify applies the operator of ${name:-word}, ${name%word} and their like.
func modify(value string, op syntax.ParExpOperator, word string) string {
	fromEnd := op == syntax.RemSmallSuffix || op == syntax.RemLargeSuffix
	trims := fromEnd || op == syntax.RemSmallPrefix || op == syntax.RemLargePrefix
	switch {
	case op == syntax.DefaultUnsetOrNull:
		return cmp.Or(value, word)
	case op == syntax.DefaultUnset || op == syntax.ErrorUnset || op == syntax.ErrorUnsetOrNull:
		return value
	case !trims || !core.IsKnown(value+word) || len(value) > core.MaxPath || len(word) > 100:
		return core.Unknown
	}
	for n := range len(value) + 1 {
		if op == syntax.RemLargePrefix || op == syntax.RemLargeSuffix {
			n = len(value) - n
		}
		cut, rest := value[:n], value[n:]
		if fromEnd {
			cut, rest = value[len(value)-n:], value[:len(value)-n]
		}
		if core.Match(word, cut) {
			return rest
		}
	}
	return value
}

// substitute applies ${name/old/with}, if old is plain text.
func substitute(value, old, with string, all bool) string {
	isPlain := core.IsKnown(value+old) && old != "" && !strings.ContainsAny(old, "*?[#%")
	switch {
	case !isPlain || len(value)*len(with) > core.MaxBytes:
		return core.Unknown
	case all:
		return strings.ReplaceAll(value, old, with)
	}
	return strings.Replace(value, old, with, 1)
}
