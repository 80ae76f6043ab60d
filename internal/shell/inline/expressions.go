package inline

import (
	"slices"
	"strconv"
	"strings"
)

// This file evaluates Python and JavaScript expressions without running them. To "follow"
// code is to work out its values as far as literals allow, and to record the files that
// it uses. The zero value{} stands for a result that is not known.

// expression follows an expression or an assignment, and returns its value.
func (s *script) expression(tokens []token) value {
	if len(tokens) == 0 || !s.enter(len(tokens)) {
		return value{}
	}
	defer s.budget.Leave()
	if f := s.functionLiteral(tokens); f != nil {
		return value{kind: functionValue, function: f}
	}
	switch i := slices.IndexFunc(tokens, isAssignment); {
	case i > 0:
		v := s.expression(tokens[i+1:])
		if tokens[i].is("+=") {
			v = add(s.expression(tokens[:i]), v)
		} else if !tokens[i].is("=", ":=") {
			v = value{}
		}
		s.assign(tokens[:i], v)
		return v
	case index(tokens, ",") >= 0 || s.language == Python && index(tokens, "for") > 0:
		return s.items(tokens)
	case index(tokens, "if", "?", "and", "or", "&&", "||", "??") >= 0:
		s.branch(func() { s.operations(tokens) })
		return value{}
	}
	return s.operations(tokens)
}

func isAssignment(t token) bool {
	return t.kind == signToken && strings.HasSuffix(t.text, "=") && !t.is("==", "===", "!=", "!==", "<=", ">=")
}

// assign gives a value to a name, or its items to several.
func (s *script) assign(target []token, v value) {
	switch first := at(target, 0); {
	case first.is("const", "let", "var"):
		s.assign(target[1:], v)
	case index(target, ",") >= 0:
		if index(target, "*") >= 0 {
			v = value{}
		}
		for i, part := range split(target, ",") {
			s.assign(part, v.lookUp(strconv.Itoa(i)))
		}
	case len(target) == 1 && first.opens("{"): // {a, b: c} and {b as c}
		for _, part := range split(withoutNewlines(first.inner), ",") {
			s.assign(part[len(part)-1:], s.attribute(v, part[0].text))
		}
	case len(target) == 1 && first.kind == groupToken:
		s.assign(append(slices.Clip(first.inner), token{kind: signToken, text: ","}), v)
	case first.kind == wordToken && (len(target) == 1 || target[1].is(":")):
		s.flow.Set(first.text, v)
	case first.kind == wordToken && s.atom(first).kind != nameValue:
		s.flow.Forget(first.text) // one of its items changes
	case first.kind == signToken && len(target) > 1:
		s.assign(target[1:], value{}) // *rest
	}
}

// items follows expressions with commas between them, or a comprehension.
func (s *script) items(tokens []token) value {
	if s.language == Python && index(tokens, "for") > 0 {
		return s.comprehension(tokens)
	}
	result := list()
	for _, part := range split(tokens, ",") {
		result.items = append(result.items, s.expression(part))
		if part[0].is("*", "...") { // it stands for any number of items
			result.kind = unknownValue
		}
	}
	return result
}

// operations follows operands with operators between them. The result is known
// only if each operator is + or the / that joins pathlib's paths.
func (s *script) operations(tokens []token) value {
	result, rest := s.operand(tokens)
	for known := true; len(rest) > 0; {
		operator, next := rest[0], value{}
		if operator.kind == signToken {
			rest = rest[1:]
		}
		next, rest = s.operand(rest)
		switch {
		case known && operator.is("+") && result.kind != pathValue:
			result = add(result, next)
		case known && operator.is("/") && (result.kind == pathValue || next.kind == pathValue):
			result = joinPaths(pathValue, true, result, next)
		default:
			result, known = value{}, false
		}
	}
	return result
}

// operand follows a value with the attributes, calls and indexes that come after it.
func (s *script) operand(tokens []token) (v value, rest []token) {
	switch first := at(tokens, 0); {
	case first.kind == signToken:
		return value{}, tokens
	case first.is("await"):
		return s.operand(tokens[1:])
	case first.is("in", "if", "else", "not", "and", "or", "return", "assert", "raise", "throw", "yield"):
		return value{}, tokens[1:]
	}
	for v, rest = s.atom(tokens[0]), tokens[1:]; ; {
		switch next := at(rest, 0); {
		case next.is(".", "?.") && at(rest, 2).opens("("):
			if rest[1].is("remove", "pop", "clear", "shift", "splice") && v.items != nil {
				s.flow.Forget(tokens[0].text)
			}
			v, rest = s.method(v, rest[1].text, s.arguments(rest[2].inner)), rest[3:]
		case next.is(".", "?.") && len(rest) > 1:
			v, rest = s.attribute(v, rest[1].text), rest[2:]
		case next.opens("("):
			v, rest = s.call(v, s.arguments(next.inner)), rest[1:]
		case next.opens("["):
			key := s.expression(next.inner).String()
			if v.kind == listValue {
				key = spell(next.inner)
			}
			v, rest = v.lookUp(key), rest[1:]
		case (next.kind == stringToken || next.kind == templateToken) && v.kind == textValue:
			v, rest = add(v, s.atom(next)), rest[1:] // Python joins strings that stand side by side
		default:
			return v, rest
		}
	}
}

// atom returns the value of one token: a string, a bracketed group or a name.
func (s *script) atom(t token) value {
	switch {
	case t.kind == stringToken:
		return value{kind: textValue, text: t.text}
	case t.kind == templateToken:
		joined := text("")
		for _, part := range t.inner {
			joined = add(joined, s.atom(part))
		}
		return joined
	case t.opens("("):
		return s.expression(t.inner)
	case t.opens("{") && (s.language == JavaScript || index(t.inner, ":") >= 0 && index(t.inner, "for") < 0):
		return s.dictionary(t.inner)
	case t.kind == groupToken:
		return s.items(t.inner)
	}
	if v, isSet := s.flow.Get(t.text); isSet {
		return v
	}
	return value{kind: nameValue, text: t.text}
}

func (s *script) dictionary(tokens []token) value {
	result := value{kind: dictValue}
	for _, part := range split(withoutNewlines(tokens), ",") {
		if colon := index(part, ":"); colon > 0 {
			key := text(part[0].text)
			if s.language == Python || part[0].kind == groupToken {
				key = s.expression(part[:colon])
			}
			result.items = append(result.items, list(key, s.expression(part[colon+1:])))
		}
	}
	return result
}

// attribute returns the value of v.name. A library's name stays a name, such as "os.path".
func (s *script) attribute(v value, name string) value {
	switch {
	case v.kind == nameValue && name == "argv":
		return list(s.argv...)
	case v.kind == nameValue && len(v.text) < 100:
		return value{kind: nameValue, text: v.text + "." + name}
	case v.kind == pathValue && name == "parent":
		return value{kind: pathValue, text: v.text + "/.."}
	}
	return v.lookUp(name)
}
