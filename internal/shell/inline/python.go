package inline

import (
	"slices"
	"strings"
)

// A pythonLine is a logical line, which brackets may spread over several.
type pythonLine struct {
	indentation int
	tokens      []token
}

func pythonLines(tokens []token) (lines []pythonLine) {
	indentation, start := 0, 0
	for i, t := range append(tokens, token{kind: newlineToken}) {
		if t.kind != newlineToken {
			continue
		}
		if i > start {
			lines = append(lines, pythonLine{indentation, tokens[start:i]})
		}
		indentation, start = len(t.text), i+1
	}
	return lines
}

func (s *script) pythonBlock(lines []pythonLine) {
	if !s.enter(len(lines)) {
		return
	}
	defer s.budget.Leave()
	for len(lines) > 0 {
		head, end := lines[0].tokens, 1
		if head[0].is("async") && len(head) > 1 {
			head = head[1:]
		}
		colon := index(head, ":")
		opensBlock := head[0].is("if", "elif", "else", "for", "while", "with", "try", "except", "finally", "def")
		if colon < 1 || !opensBlock && colon < len(head)-1 {
			s.pythonStatements(head)
			lines = lines[1:]
			continue
		}
		for end < len(lines) && lines[end].indentation > lines[0].indentation {
			end++
		}
		below := lines[1:end]
		s.pythonCompound(head[:colon], func() {
			s.pythonStatements(head[colon+1:])
			s.pythonBlock(below)
		})
		lines = lines[end:]
	}
}

// pythonCompound follows a statement that has a block, by its words before the colon.
func (s *script) pythonCompound(head []token, body func()) {
	switch in := index(head, "in"); {
	case head[0].is("def") && len(head) > 2:
		f := &function{parameters: split(head[2].inner, ","), body: body}
		s.flow.Set(head[1].text, value{kind: functionValue, function: f})
	case head[0].is("class"):
	case head[0].is("for") && in > 0:
		s.loop(s.expression(head[in+1:]), func(item value) {
			s.assign(head[1:in], item)
			body()
		})
	case head[0].is("with"):
		s.pythonWith(head[1:])
		body()
	default:
		s.expression(head[1:])
		s.branch(body)
	}
}

func (s *script) pythonWith(items []token) {
	if len(items) == 1 && items[0].opens("(") {
		items = items[0].inner
	}
	for _, item := range split(items, ",") {
		if as := index(item, "as"); as > 0 {
			s.assign(item[as+1:], s.expression(item[:as]))
		} else {
			s.expression(item)
		}
	}
}

func (s *script) pythonStatements(tokens []token) {
	for _, statement := range split(tokens, ";") {
		switch {
		case statement[0].is("import", "from"):
			s.pythonImport(statement)
		case statement[0].is("break", "continue"):
			s.flow.Jump()
		default:
			s.expression(statement)
		}
	}
}

// pythonImport follows "import a as b" and "from a import b, c as d".
func (s *script) pythonImport(statement []token) {
	keyword := index(statement, "import")
	module, names := "", statement[keyword+1:]
	if keyword > 0 {
		module = spell(statement[1:keyword]) + "."
	}
	if at(names, 0).opens("(") {
		names = names[0].inner
	}
	for _, name := range split(names, ",") {
		alias := spell(name)
		if as := index(name, "as"); as > 0 {
			name, alias = name[:as], spell(name[as+1:])
		}
		if full := module + spell(name); full != alias {
			s.flow.Set(alias, value{kind: nameValue, text: full})
		}
	}
}

// comprehension follows "element for target in items if condition" as a loop.
func (s *script) comprehension(tokens []token) value {
	start := index(tokens, "for")
	in := start + index(tokens[start:], "in")
	if in <= start+1 {
		return value{}
	}
	element, items, result := tokens[:start], tokens[in+1:], list()
	if more := index(items, "if", "for"); more >= 0 {
		element, items = slices.Concat(element, items[more:]), items[:more] // each result is then unknown
	}
	s.flow.Shadow([]string{tokens[start+1].text}, func() {
		s.loop(s.expression(items), func(item value) {
			s.assign(tokens[start+1:in], item)
			result.items = append(result.items, s.expression(element))
		})
	})
	return result
}

// pythonCall follows a call of a function of Python's library.
func (s *script) pythonCall(name string, args arguments) value {
	first := args.at(0, "file", "path", "src", "name")
	from, to := first.String(), args.at(1, "dst").String()
	switch strings.TrimPrefix(name, "pathlib.") {
	case "open", "io.open", "codecs.open":
		return s.open(first, pythonMode(args, 1))
	case "Path", "Path.cwd":
		return joinPaths(pathValue, true, args.values()...)
	case "os.path.join", "os.getcwd":
		return joinPaths(textValue, true, args.values()...)
	case "str", "os.fspath", "os.path.abspath", "os.path.normpath", "os.path.realpath":
		return text(from)
	case "sorted", "list", "tuple", "set":
		return first.keys().lookUp("0:")
	case "enumerate":
		return first.mapItems(func(item value) value { return list(value{}, item) })
	case "os.chdir":
		s.files.ChangeDir(from)
	case "os.remove", "os.unlink", "os.rmdir":
		s.files.RemoveIfEmpty(from)
	case "shutil.rmtree":
		s.files.Remove(from)
	case "os.mkdir", "os.makedirs":
		s.files.MakeDir(from)
	case "os.rename", "os.replace":
		s.files.Move(from, to)
	case "shutil.move":
		s.files.Move(from, s.files.Into(from, to))
	case "shutil.copy", "shutil.copy2":
		s.files.Copy(from, s.files.Into(from, to))
	case "shutil.copyfile", "shutil.copytree":
		s.files.Copy(from, to)
	}
	return s.unknownCall(args)
}

func pythonMode(args arguments, place int) value {
	if mode, given := args.get(place, "mode"); given {
		return mode
	}
	return text("r")
}

// pathMethod follows a method of pathlib.Path.
func (s *script) pathMethod(path value, name string, args arguments) value {
	switch name {
	case "read_text", "read_bytes":
		return s.read(path)
	case "write_text", "write_bytes":
		return s.write(s.open(path, text("w")), args.at(0, "data"))
	case "open":
		return s.open(path, pythonMode(args, 0))
	case "resolve", "absolute", "joinpath":
		return joinPaths(pathValue, true, append([]value{path}, args.values()...)...)
	case "unlink", "rmdir":
		s.files.RemoveIfEmpty(path.text)
	case "mkdir":
		s.files.MakeDir(path.text)
	case "touch":
		s.files.Touch(path.text)
	case "rename", "replace":
		s.files.Move(path.text, args.at(0, "target").String())
	}
	return value{}
}
