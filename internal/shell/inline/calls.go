package inline

import (
	"slices"
	"strings"
)

// A function is one that the script defines.
type function struct {
	parameters [][]token
	body       func()
}

// An argument is one of a call. Only Python gives some a name.
type argument struct {
	name string
	value
}

type arguments []argument

// get returns the argument with one of these names, or else the one at this place.
func (args arguments) get(place int, names ...string) (v value, given bool) {
	for i, arg := range args {
		if arg.name == "" && i == place || slices.Contains(names, arg.name) {
			return arg.value, true
		}
	}
	return value{}, false
}

func (args arguments) at(place int, names ...string) value {
	v, _ := args.get(place, names...)
	return v
}

func (args arguments) values() (all []value) {
	for _, arg := range args {
		all = append(all, arg.value)
	}
	return all
}

func (s *script) arguments(tokens []token) (args arguments) {
	if s.language == Python && index(tokens, "for") > 0 {
		return arguments{{value: s.items(tokens)}}
	}
	for _, part := range split(tokens, ",") {
		if s.language == Python && at(part, 1).is("=") {
			args = append(args, argument{part[0].text, s.expression(part[2:])})
		} else {
			args = append(args, argument{value: s.expression(part)})
		}
	}
	return args
}

// functionLiteral returns the function that "lambda a: ...", "a => ..." or
// "function (a) {...}" is, or nil.
func (s *script) functionLiteral(tokens []token) *function {
	if tokens[0].is("async") {
		tokens = tokens[1:]
	}
	var parameters, body []token
	switch first, last := at(tokens, 0), len(tokens)-1; {
	case first.is("lambda") && index(tokens, ":") > 0:
		parameters, body = tokens[1:index(tokens, ":")], tokens[index(tokens, ":")+1:]
	case first.is("function") && at(tokens, last).opens("{") && at(tokens, last-1).opens("("):
		parameters, body = tokens[last-1].inner, tokens[last:]
	case at(tokens, 1).is("=>") && first.opens("("):
		parameters, body = first.inner, tokens[2:]
	case at(tokens, 1).is("=>"):
		parameters, body = tokens[:1], tokens[2:]
	default:
		return nil
	}
	return &function{split(parameters, ","), func() { s.jsStatement(body) }}
}

// call follows a call of the script's own function, or of one from a library.
func (s *script) call(callee value, args arguments) value {
	switch {
	case callee.kind == functionValue:
		s.callFunction(callee.function, args)
		return value{}
	case callee.kind != nameValue:
		return s.unknownCall(args)
	case s.language == Python:
		return s.pythonCall(callee.text, args)
	}
	return s.jsCall(callee.text, args)
}

// callFunction follows a function of the script. What it assigns, but for its
// parameters, is unknown afterwards, since that may be a variable of the caller's.
func (s *script) callFunction(f *function, args arguments) {
	var names []string
	for _, parameter := range f.parameters {
		names = append(names, parameter[0].text)
	}
	run := func() {
		for i, parameter := range f.parameters {
			v, given := args.get(i, names[i])
			if equals := index(parameter, "="); equals > 0 && !given {
				v = s.expression(parameter[equals+1:])
			}
			s.assign(parameter[:1], v)
		}
		s.flow.Call(f, f.body)
	}
	s.flow.Shadow(names, func() { s.flow.Branch(run) })
}

// unknownCall follows a call of something that may use its arguments in any way.
func (s *script) unknownCall(args arguments) value {
	for _, arg := range args {
		s.write(arg.value, value{})
		if f := arg.function; f != nil {
			s.branch(func() { s.callFunction(f, make(arguments, len(f.parameters))) })
		}
	}
	return value{}
}

// method follows a call of a method.
func (s *script) method(v value, name string, args arguments) value {
	first, second := args.at(0), args.at(1)
	count, isLimited := args.get(2, "count")
	switch isList := v.kind == listValue; {
	case v.kind == nameValue:
		return s.call(s.attribute(v, name), args)
	case v.kind == pathValue:
		return s.pathMethod(v, name, args)
	case v.kind == fileValue && name == "read" && len(args) == 0:
		return value{kind: contentValue, file: v.file}
	case v.kind == fileValue && name == "write":
		return s.write(v, first)
	case v.kind == fileValue && name != "close" && name != "flush":
		return s.write(v, value{})
	case v.kind == dictValue && (name == "items" || name == "entries"):
		return list(v.items...)
	case v.kind == dictValue && name == "values":
		return list(v.items...).mapItems(func(entry value) value { return entry.items[1] })
	case v.kind == dictValue && name == "keys", name == "toString":
		return v.keys()
	case isList && name == "slice" && len(args) == 1:
		return v.lookUp(first.text + ":")
	case isList && (name == "forEach" || name == "map") && first.kind == functionValue:
		s.loop(v, func(item value) { s.callFunction(first.function, arguments{{value: item}}) })
		return value{}
	case s.language == Python && name == "replace" && (!isLimited || count.text == "1"):
		return replace(v, first, second, !isLimited)
	case s.language == JavaScript && (name == "replace" || name == "replaceAll") && !strings.Contains(second.text, "$"):
		return replace(v, first, second, name == "replaceAll")
	}
	return s.unknownCall(args)
}
