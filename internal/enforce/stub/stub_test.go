package stub

import (
	"strings"
	"testing"
)

// The cases are model-labelled. The file's name says what each shows, and line
// is that of its one stub, or 0.
var cases = []struct {
	file, text string
	line       int
}{
	{"todo.go", "func f() {\n\t// TODO: implement\n}", 2},
	{"todo with owner.ts", "// TODO(ann): Implement the retry", 1},
	{"todo after code.py", "return None  # FIXME - fill this in", 1},
	{"todo in a block.c", "/*\n * TODO implement\n */", 2},
	{"todo in markup.vue", "<!-- TODO: implement -->", 1},
	{"todo.sql", "-- todo: add the actual logic", 1},
	{"pass.py", "def f():\n    pass  # TODO", 2},
	{"generated.java", "// TODO Auto-generated method stub", 1},
	{"replace.js", "const user = {} // TODO: replace with real lookup", 1},
	{"rest.js", "// ... rest of the code", 1},
	{"existing.py", "# ... existing code ...", 1},
	{"elision in markup.tsx", "{/* … other components */}", 1},
	{"bare elision.rb", "... rest of the file ...", 1},
	{"remains.cs", "// Rest of the class remains the same", 1},
	{"here.php", "# Your code here", 1},
	{"brevity.kt", "// implementation omitted for brevity", 1},
	{"pretend.ts", "// In a real implementation, we would call the bank", 1},
	{"panic.go", "func f() {\n\tpanic(\"not implemented\")\n}", 2},
	{"implement me.go", `func f() { panic("implement me") }`, 1},
	{"error.go", "func f() error {\n\treturn errors.New(\"not yet implemented\")\n}", 2},
	{"macro.rs", "fn f<'a>(s: &'a str) {\n    todo!()\n}", 2},
	{"unimplemented.rs", "fn f() {\n    unimplemented!(\"later\")\n}", 2},
	{"raise.py", "def total(cart):\n    raise NotImplementedError", 2},
	{
		"with a message.py",
		"class Cart:\n    def total(self):\n        raise NotImplementedError('not implemented yet')",
		3,
	},
	{"subclass of a base.py", "class Cart(BaseModel):\n    def total(self):\n        raise NotImplementedError()", 3},
	{
		"next to an abstract one.py",
		"class A(B):\n    @abstractmethod\n    def f(self): ...\n\n    def g(self):\n        raise NotImplementedError",
		6,
	},
	{"raise.rb", "def f\n  raise NotImplementedError, 'TODO'\nend", 2},
	{"throw.ts", "f() {\n  throw new Error('Method not implemented.');\n}", 2},
	{"throw.cs", "public override int F()\n{\n    throw new NotImplementedException();\n}", 3},
	{"throw.java", "@Override\nint f() {\n  throw new UnsupportedOperationException(\"Not implemented yet\");\n}", 3},
	{"throw.cpp", `int f() { throw std::runtime_error("not implemented"); }`, 1},
	{"throw.php", `throw new \RuntimeException('Not implemented');`, 1},
	{"throw.dart", "int f() => throw UnimplementedError();", 1},
	{"call.kt", `fun f(): Int = TODO("later")`, 1},
	{"marks.scala", "def f: Int = ???", 1},
	{"fatal.swift", `fatalError("Not implemented")`, 1},

	{"prose.md", "TODO: implement\n... rest of the code", 0},
	{"data.json", `{"title": "TODO: implement"}`, 0},
	{
		"to-do application.ts",
		"const todo = new Todo('implement'); addTodo(todo) // todo list\n// Todo implements Item",
		0,
	},
	{"to-do state.java", "enum State {\n  TODO(\"To do\"),\n  DONE(\"Done\");\n}", 0},
	{"context.go", "f(context.TODO())", 0},
	{"ordinary note.go", "// TODO: drop this once the old clients are gone", 0},
	{"in a string.go", `want := "// TODO: implement"`, 0},
	{"call in a string.py", `s = 'panic("not implemented")'`, 0},
	{"in a long string.go", "s := `\n// TODO: implement\npanic(\"not implemented\")\n`", 0},
	{"in a docstring.py", "\"\"\"\n# ... rest of the code\n\"\"\"", 0},
	{"commented out.rs", "// todo!()", 0},
	{"spread.js", "const { a, ...rest } = props // the rest of the fields are optional", 0},
	{"explanation.c", "// The rest of the file is the same for both ports.", 0},
	{
		"abstract.py",
		"class A:\n    @abc.abstractmethod\n    def f(\n        self,\n    ):\n        raise NotImplementedError",
		0,
	},
	{"base class.py", "class BaseStore:\n    def f(self):\n        raise NotImplementedError", 0},
	{"class with no parent.py", "class Store:\n    def f(self):\n        raise NotImplementedError", 0},
	{"generic class.py", "class Store(t.Generic[K]):\n    def f(self):\n        raise NotImplementedError()", 0},
	{"class with no parent.rb", "class Store\n  def f\n    raise NotImplementedError\n  end\nend", 0},
	{
		"documented base.py",
		"class Store:\n    \"\"\"Base class of stores.\"\"\"\n    def f(self):\n        raise NotImplementedError",
		0,
	},
	{
		"derived below.py",
		"class Store:\n    def f(self):\n        raise NotImplementedError\nclass Disk(Store):\n    pass",
		0,
	},
	{"protocol.py", "class Store(Protocol):\n    def f(self):\n        raise NotImplementedError()", 0},
	{"for subclasses.py", "def f(self):\n    \"\"\"Subclasses fill this in.\"\"\"\n    raise NotImplementedError", 0},
	{"for subclasses.rb", "def f\n  raise NotImplementedError, \"#{self.class} must define f\"\nend", 0},
	{"abstract.js", "class A {\n  /** @abstract */\n  f() {\n    throw new Error('not implemented')\n  }\n}", 0},
	{"one case.py", "if kind == 'x':\n    raise NotImplementedError", 0},
	{"default case.go", "switch k {\ndefault:\n\tpanic(\"not implemented\")\n}", 0},
	{"match arm.rs", "match k {\n    _ => unimplemented!(),\n}", 0},
	{"a limit.go", `return errors.New("not implemented on this platform")`, 0},
	{"sentinel.go", `var ErrNotImplemented = errors.New("not implemented")`, 0},
	{"caught.py", "try:\n    f()\nexcept NotImplementedError:\n    pass", 0},
	{"operator.py", "def __eq__(self, o):\n    return NotImplemented", 0},
	{"read only.java", "throw new UnsupportedOperationException();", 0},
	{"required initialiser.swift", `fatalError("init(coder:) has not been implemented")`, 0},
	{"status.js", "res.status(501).send('Not Implemented')", 0},
}

func TestFind(t *testing.T) {
	for _, c := range cases {
		t.Run(c.file, func(t *testing.T) {
			got := Find(c.file, c.text)
			if len(got) != min(c.line, 1) || (c.line > 0 && got[0] != c.line) {
				t.Errorf("got %v, want line %d", got, c.line)
			}
		})
	}
}

func FuzzFind(f *testing.F) {
	for _, c := range cases {
		f.Add(c.file, c.text)
	}
	f.Fuzz(func(t *testing.T, file, text string) {
		for _, line := range Find(file, text) {
			if line < 1 || strings.TrimSpace(strings.Split(text, "\n")[line-1]) == "" {
				t.Errorf("line %d is blank, and so no stub", line)
			}
		}
	})
}
