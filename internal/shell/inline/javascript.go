package inline

import "strings"

func (s *script) jsBlock(tokens []token) {
	// A function can be called above its declaration.
	for i, t := range tokens {
		if t.is("function") && at(tokens, i+2).opens("(") && at(tokens, i+3).opens("{") {
			s.flow.Set(tokens[i+1].text, value{kind: functionValue, function: s.functionLiteral(tokens[i : i+4])})
		}
	}
	for len(tokens) > 0 && s.enter(0) {
		size := jsStatementSize(tokens)
		s.jsStatement(withoutNewlines(tokens[:size]))
		tokens = tokens[size:]
		s.budget.Leave()
	}
}

// jsHeadSize returns how many tokens make a head such as "if (x)", which another
// statement follows. It is 0 if there is none.
func jsHeadSize(tokens []token) int {
	switch first := at(tokens, 0); {
	case first.is("for") && at(tokens, 1).is("await") && at(tokens, 2).opens("("):
		return 3
	case first.is("if", "for", "while", "catch", "switch") && at(tokens, 1).opens("("):
		return 2
	case first.is("else", "try", "catch", "finally", "do"):
		return 1
	}
	return 0
}

// jsStatementSize returns how many tokens the first statement has, at least one.
func jsStatementSize(tokens []token) int {
	start := 0
	for at(tokens, start).kind == newlineToken || jsHeadSize(tokens[start:]) > 0 {
		start += max(1, jsHeadSize(tokens[start:]))
	}
	endsWithBlock := at(tokens, start).opens("{") || at(tokens, start).is("function", "class") ||
		at(tokens, start).is("async") && at(tokens, start+1).is("function")
	for i := start; i < len(tokens); i++ {
		if tokens[i].is(";") || endsWithBlock && tokens[i].opens("{") {
			return i + 1
		}
		if tokens[i].kind == newlineToken && !continuesLine(tokens[i-1]) && !continuesLine(at(tokens, i+1)) {
			return i
		}
	}
	return len(tokens)
}

// continuesLine reports whether a token beside a line break keeps the statement going.
func continuesLine(t token) bool { return t.kind == signToken && !t.is("", "++", "--", "!") }

func (s *script) jsStatement(tokens []token) {
	if at(tokens, len(tokens)-1).is(";") {
		tokens = tokens[:len(tokens)-1]
	}
	if len(tokens) == 0 || !s.enter(1) {
		return
	}
	defer s.budget.Leave()
	switch first, head := tokens[0], jsHeadSize(tokens); {
	case first.is("for") && head > 0:
		s.jsFor(tokens[head-1].inner, tokens[head:])
	case head > 0:
		s.expression(tokens[head-1].inner)
		s.branch(func() { s.jsStatement(tokens[head:]) })
	case first.opens("{") && index(first.inner, "const", "let") >= 0:
		s.flow.Branch(func() { s.jsBlock(first.inner) }) // what it declares is gone after it
	case first.opens("{"):
		s.jsBlock(first.inner)
	case first.is("const", "let", "var"):
		for _, declaration := range split(tokens[1:], ",") {
			if index(declaration, "=") < 0 {
				s.assign(declaration, value{})
			} else {
				s.expression(declaration)
			}
		}
	case first.is("import") && !at(tokens, 1).opens("("):
		s.jsImport(tokens)
	case first.is("break", "continue"):
		s.flow.Jump()
	case !first.is("class"):
		s.expression(tokens)
	}
}

func (s *script) jsFor(head, body []token) {
	keyword := index(head, "of", "in")
	if keyword < 0 {
		s.branch(func() {
			s.jsBlock(head)
			s.jsStatement(body)
		})
		return
	}
	items := s.expression(head[keyword+1:])
	if head[keyword].is("in") && items.kind == listValue {
		items = value{} // it counts the places
	}
	s.loop(items, func(item value) {
		s.assign(head[:keyword], item)
		s.jsStatement(body)
	})
	s.assign(head[:keyword], value{})
}

// jsImport follows "import a, {b, c as d} from 'module'" and "import * as a from 'module'".
func (s *script) jsImport(tokens []token) {
	from := max(1, index(tokens, "from"))
	for _, part := range split(tokens[1:from], ",") {
		s.assign(part[len(part)-1:], jsModule(at(tokens, from+1).text))
	}
}

func jsModule(name string) value {
	return value{kind: nameValue, text: strings.ReplaceAll(strings.TrimPrefix(name, "node:"), "/", ".")}
}

// jsCall follows a call of a function of Node's library, or of Bun's or Deno's.
func (s *script) jsCall(name string, args arguments) value {
	first, second := args.at(0), args.at(1)
	name = strings.NewReplacer(".promises", "", "fs-extra.", "fs.", "Deno.", "fs.", "TextFile", "File").Replace(name)
	switch strings.TrimSuffix(name, "Sync") {
	case "require", "import":
		if strings.HasSuffix(first.text, ".json") {
			s.read(first)
		}
		return jsModule(first.String())
	case "path.join", "path.resolve", "process.cwd":
		return joinPaths(textValue, name == "path.resolve", args.values()...)
	case "Object.keys", "Object.values", "Object.entries":
		return s.method(first, strings.TrimPrefix(name, "Object."), nil)
	case "fs.readFile", "fs.createReadStream":
		defer s.unknownCall(args) // the last argument may be a callback
		return s.read(first)
	case "fs.writeFile", "Bun.write":
		if args.at(2).kind == dictValue {
			second = value{} // an option may make it append
		}
		s.write(s.open(first, text("w")), second)
	case "fs.appendFile":
		s.write(s.open(first, text("a")), second)
	case "fs.createWriteStream", "fs.truncate":
		s.open(first, text("w"))
	case "fs.open":
		s.write(s.open(first, second), value{})
	case "fs.unlink", "fs.rm", "fs.rmdir", "fs.remove":
		if second.lookUp("recursive").text == "true" {
			s.files.Remove(first.String())
		} else {
			s.files.RemoveIfEmpty(first.String())
		}
	case "fs.mkdir":
		s.files.MakeDir(first.String())
	case "fs.rename":
		s.files.Move(first.String(), second.String())
	case "fs.copyFile", "fs.cp":
		s.files.Copy(first.String(), second.String())
	case "process.chdir", "fs.chdir":
		s.files.ChangeDir(first.String())
	}
	return s.unknownCall(args)
}
