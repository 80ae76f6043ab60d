package bash

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"aireadme/internal/shell/core"
	"aireadme/internal/shell/programs"
)

// This file expands words as Bash does: braces, the tilde, variables, quotes, splitting and globs.

// fields expands words into arguments. The parser's package "expand" is not used: it
// cannot mark a value as unknown, and it compiles regular expressions at every start.
func (s *Shell) fields(words ...*syntax.Word) (args []string) {
	for _, w := range words {
		for _, parts := range s.braces(w) {
			b := fieldBuilder{files: s.line.Files}
			s.addParts(&b, parts)
			b.endField()
			args = append(args, b.fields...)
			if len(args) > core.MaxCommands {
				s.line.Budget.Fail(core.TooLarge(core.MaxCommands, "arguments"))
			}
			if !s.line.Budget.Spend(b.size + 16*len(b.fields)) {
				return append(args, core.Unknown)
			}
		}
	}
	return args
}

// text expands a word that is neither split nor globbed, as in an assignment.
func (s *Shell) text(w *syntax.Word) string {
	var b fieldBuilder
	if w != nil {
		s.addParts(&b, w.Parts)
	}
	s.line.Budget.Spend(b.size)
	return string(b.text)
}

// A fieldBuilder gathers the arguments that one word expands to.
type fieldBuilder struct {
	files  *core.Files // where globs are looked up; nil for a word that is neither split nor globbed
	fields []string
	size   int // the bytes of all text so far

	text, pattern []byte // the present field, and the same with what was quoted escaped
	started       bool   // the present field exists even if it is empty, as after ""
	hasWildcard   bool   // it has an unquoted *, ? or [
}

func (b *fieldBuilder) add(text string, quoted bool) {
	b.text, b.size = append(b.text, text...), b.size+len(text)
	b.started = b.started || quoted || text != ""
	if len(b.text) > core.MaxPath {
		return // it is no glob
	}
	if !quoted {
		b.hasWildcard = b.hasWildcard || strings.ContainsAny(text, "*?[")
	} else if strings.ContainsAny(text, `*?[]\`) {
		for _, special := range []string{`\`, "*", "?", "[", "]"} {
			text = strings.ReplaceAll(text, special, `\`+special)
		}
	}
	b.pattern = append(b.pattern, text...)
}

// addSplitting adds the value of an unquoted expansion, which is split at blanks.
func (b *fieldBuilder) addSplitting(text string) {
	for i := strings.IndexAny(text, " \t\n"); i >= 0 && b.files != nil; i = strings.IndexAny(text, " \t\n") {
		b.add(text[:i], false)
		b.endField()
		text = text[i+1:]
	}
	b.add(text, false)
}

// endField finishes the present argument, and expands it if it is a glob. In a word that
// is not split, it only adds a space.
func (b *fieldBuilder) endField() {
	if b.files == nil {
		b.add(" ", true)
		return
	}
	text := string(b.text)
	if b.hasWildcard && len(text) <= core.MaxPath && text != "[" && text[0] != '-' && core.IsKnown(text) {
		b.fields = append(b.fields, b.files.Glob(string(b.pattern), text, false)...)
	} else if b.started {
		b.fields = append(b.fields, text)
	}
	b.text, b.pattern, b.started, b.hasWildcard = b.text[:0], b.pattern[:0], false, false
}

func (s *Shell) addParts(b *fieldBuilder, parts []syntax.WordPart) {
	for i, part := range parts {
		if zshExpandsOtherwise(parts, i) {
			s.line.MarkOpaque()
		}
		switch p := part.(type) {
		case *syntax.Lit:
			s.addBare(b, p.Value, i == 0)
		case *syntax.SglQuoted:
			text := strings.ReplaceAll(p.Value, unknownVariable, core.Unknown)
			if p.Dollar {
				text = programs.Interpret(text, `"'?`)
			}
			b.add(text, true)
		case *syntax.DblQuoted:
			s.addQuoted(b, p)
		default:
			s.addUnquoted(b, p)
		}
	}
}

// addUnquoted adds the value of a variable or a substitution that stands in no quotes.
func (s *Shell) addUnquoted(b *fieldBuilder, part syntax.WordPart) {
	value := strings.Join(s.expansion(part), " ")
	_, isVariable := part.(*syntax.ParamExp)
	switch ifs, setsIFS := s.flow.Get("IFS"); {
	case b.files == nil:
	case setsIFS && (!core.IsKnown(strings.Join(ifs, "")) || strings.ContainsAny(value, strings.Join(ifs, "")+" \t\n")):
		value = core.Unknown // it is split at other characters than blanks
	case isVariable && core.IsKnown(value) && strings.ContainsAny(value, " \t\n*?["):
		s.line.MarkOpaque() // zsh neither splits nor globs it
	}
	b.addSplitting(value)
}

// addBare adds text that stands in no quotes.
func (s *Shell) addBare(b *fieldBuilder, text string, startsWord bool) {
	if user, _, _ := strings.Cut(text, "/"); startsWord && strings.HasPrefix(user, "~") {
		if user == "~" {
			b.add(strings.Join(programs.Variable(s.line, "HOME"), " "), true)
		} else {
			b.add(core.Unknown, true)
		}
		text = text[len(user):]
	}
	for {
		before, after, _ := strings.Cut(text, `\`)
		b.add(before, false)
		if after == "" {
			return
		}
		b.add(after[:1], true)
		text = after[1:]
	}
}

func (s *Shell) addQuoted(b *fieldBuilder, q *syntax.DblQuoted) {
	b.started = b.started || len(q.Parts) == 0
	for at, part := range q.Parts {
		if zshExpandsOtherwise(q.Parts, at) {
			s.line.MarkOpaque()
		}
		if lit, ok := part.(*syntax.Lit); ok {
			b.add(core.Unescape(lit.Value, "$`\"\\"), true)
			continue
		}
		for i, value := range s.expansion(part) {
			if i > 0 {
				b.endField()
			}
			b.add(value, true)
		}
	}
}

// braces expands {a,b}. A word with too many results is unknown.
func (s *Shell) braces(w *syntax.Word) [][]syntax.WordPart {
	const maxBraces = 16
	count, split := 0, *w
	for _, part := range w.Parts {
		if lit, ok := part.(*syntax.Lit); ok {
			count += strings.Count(lit.Value, "{")
		}
	}
	if count == 0 || count <= maxBraces && !syntax.SplitBraces(&split) {
		return [][]syntax.WordPart{w.Parts}
	}
	if all := s.alternatives(split.Parts); count <= maxBraces && len(all) <= core.MaxWords {
		return all
	}
	return [][]syntax.WordPart{append([]syntax.WordPart{&syntax.Lit{Value: core.Unknown}}, w.Parts...)}
}

// alternatives returns the words that the braces among some parts stand for. It stops once there are too many.
func (s *Shell) alternatives(parts []syntax.WordPart) (all [][]syntax.WordPart) {
	for i, part := range parts {
		brace, ok := part.(*syntax.BraceExp)
		if !ok {
			continue
		}
		if brace.Sequence { // the numbers of {1..3} are not spelled out
			brace.Elems = []*syntax.Word{{Parts: []syntax.WordPart{&syntax.Lit{Value: core.UnknownName}}}}
		}
		for _, choice := range brace.Elems {
			if len(all) <= core.MaxWords && s.line.Budget.Spend(len(parts)) {
				all = append(all, s.alternatives(slices.Concat(parts[:i], choice.Parts, parts[i+1:]))...)
			}
		}
		return all
	}
	return [][]syntax.WordPart{parts}
}
