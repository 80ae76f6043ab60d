package shell

import (
	"strings"
	"testing"
)

func python(code string) string { return "python3 - <<'E'\n" + code + "\nE" }

func node(code string) string { return "node - <<'E'\n" + code + "\nE" }

// scriptCases are scripts whose every change is known beforehand. They are run in
// real Python and Node, and compared with the analysis.
var scriptCases = []struct {
	name, command string
	incomplete    bool // the paths are known, but not all of the content
}{
	{name: "replace", command: python("p='a.txt'\ns=open(p).read()\nopen(p,'w').write(s.replace('o','0'))")},
	{name: "with", command: python(`path = "db/1.sql"
with open(path, encoding="utf-8") as f:
    src = f.read()
old = """create a;
"""
assert old in src, "gone"
src = src.replace(old, 'x\ty' r'\n', 1) + "end\n"
with open(path, mode="w") as f:
    f.write(src)
    f.write(f"{{{path}}}")`)},
	{name: "a variable assigned again",
		command: python("p='n'; open(p,'w').write('1')\np='m'; open(p,'a').write('2')")},
	{name: "a loop", command: python(`for p in ["db/1.sql",
          "db/2.sql"]:
    s = open(p).read()
    for old, new in [("create", "drop"), (";", "")]: s = s.replace(old, new)
    open(p, "w").write(s)`)},
	{name: "a dictionary", command: python("d={'n':'1','m':'2'}\nfor p,t in d.items(): open(p,'w').write(t+d[p])")},
	{name: "a function", command: python(`def edit(path, old, new="x"):
    s = open(path).read()
    if old not in s:
        raise SystemExit(1)
    open(path, "w").write(s.replace(old, new))
def unused():
    open("test/t.py", "w")
if __name__ == "__main__":
    edit("a.txt", "one")
    edit("db/1.sql", new="y", old="a")`)},
	{name: "pathlib", command: python(`from pathlib import Path as P
root = P("db")
p = root / "old" / "0.sql"
p.write_text(p.read_text().replace("z", "h"))
P("a.txt").unlink(); (root / "1.sql").rename("n"); P("db", "m").touch()`)},
	{name: "os and shutil", command: python(`import os, shutil as sh
from os import remove
remove(os.path.join("db", "1.sql")); sh.rmtree("test"); sh.move("a.txt", "db"); sh.copy("db/2.sql", "n")
os.makedirs("x/y"); os.replace("db/notes.md", "x/y/z"); sh.copytree("db/old", "new")`)},
	{name: "chdir", command: python("import os\nos.chdir('db')\nopen('1.sql','w').write('x')") + "\ntouch n"},
	{name: "comprehension",
		command: python("p='a.txt'\n[open(p,'w').write('x') for p in ('n','m')]\nopen(p,'a').write('y')")},
	{name: "arguments",
		command: `for f in db/*.sql; do python3 -c 'import sys; open(sys.argv[1],"a").write("x")' $f; done`},
	{name: "a script that the line writes", command: "cat > s.py <<E\nopen('n','w').write('1')\nE\npython3 -u s.py"},
	{name: "strings and comments", command: python(`# open('a.txt', 'w')
doc = '''
open("a.txt", "w") \''' '''
print("open('a.txt', 'w')", f"{1:#x} it's", 'a\\'); open('n', 'w').write('#')`)},
	{name: "other content", incomplete: true, command: python(`import json, re
json.dump({}, open('n', 'w'))
s = re.sub('o', '0', open('a.txt').read())
with open('a.txt', 'w') as f:
    f.write('x')
    print(s, file=f)
with open('db/1.sql', 'r+') as f: f.write('x')
with open('m', 'w') as f:
    if not s: f.write('x')`)},

	{name: "node -e", command: `node -e "const fs=require('fs');fs.writeFileSync('n','1');fs.unlinkSync('a.txt')"`},
	{name: "node without semicolons", command: node(`const { readFileSync: read, writeFileSync } = require('node:fs')
const p = 'a.txt', q = ` + "`db/${p}`" + `
let s = read(p, 'utf8')
  .replace('e', 'E')
s = s.replaceAll('o', "0")
writeFileSync(p, s)
writeFileSync(q, 'x' +
  'y')`)},
	{name: "node's loops", command: node(`const fs = require('fs'), path = require('path');
for (const f of ['1.sql', '2.sql']) fs.appendFileSync(path.join('db', f), f);
['n', 'm'].forEach(f => { fs.writeFileSync(f, 'x') });
for (const [f, text] of Object.entries({ o: 'y', 'p q': 'z' })) { put(f, text) }
function put(f, text) { fs.writeFileSync(f, text) }`)},
	{name: "node's promises", command: `node --input-type=module -e "import {rm, rename} from 'node:fs/promises'
import * as fs from 'fs'; await rm('db/old', {recursive: true}); await rename('a.txt', 'n'); fs.cpSync('test', 'm',
{recursive: true}); (async () => { await fs.promises.writeFile(process.argv[1], 'x') })()" o`},
	{name: "node's strings and comments", command: node(`// fs.rmSync('a.txt')
/* fs.rmSync('a.txt') */ const fs = require('fs'), r = /['"/]fs.rmSync('a.txt')/g, n = 4 / 2
console.log("fs.rmSync('a.txt')", ` + "`\nfs.rmSync('a.txt')`" + `); fs.writeFileSync('n', '//')`)},
}

func TestScriptAccesses(t *testing.T) {
	root := tree(t)
	for _, tt := range []struct{ name, command, want string }{
		{"reads", python("print(open('.env').read(), Path('a.txt').read_text())"), "read .env; read a.txt"},
		{"a read in a format", python(`print(f"{open('.env').read()}")`), "read .env"},
		{"a read in Node", `node -pe "fs.readFileSync('.env', 'utf8')" >/dev/null`, "read .env"},
		{"Bun", `bun -e "await Bun.write('n', 'x')"`, "write n"},
		{"behind a launcher", `uv run python -c "open('n', 'x')"`, "write n"},
		{"a shell variable", `D=db; python -c "open('$D/1.sql', 'w'); open('$X', 'w')"`, "write db/1.sql"},
		{"an unknown name", python("open(f'db/{n}.sql', 'w'); open(n + '.sql', 'w')"), "write db/*.sql"},
		{"a comprehension", python("for p in [f'db/{n}' for n in ('a', 'c')]: open(p, 'w')"), "write db/a; write db/c"},
		{"a comprehension with a condition", python("for p in [p for p in ['n'] if x]: open(p, 'w')"), ""},
		{"numbered items", python("for i, p in enumerate({1: 'n'}.values()): open(p, 'w')"), "write n"},
		{"the last argument", `python -c "import os.path as p; open(p.join('db', sys.argv[-1]), 'w')" m n`,
			"write db/n"},
		{"the rest of a list", python("*a, p = 'n', 'm', 'o'; open(p, 'w'); open([*a, 'n'][1], 'w')"), ""},
		{"a comment", python("# see 'a.txt'"), ""},
		{"another function", python("load('a.txt', 'w'); zf.open('db/1.sql', 'w')"), "name a.txt; name db/1.sql"},
		{"an unknown mode", python("open('a.txt', mode)"), "name a.txt"},
		{"a branch", python("p = 'a.txt'\nif x: p = 'n'\nopen(p, 'w')"), "name a.txt"},
		{"a condition", python("open('a.txt' if x else y, 'w')"), "name a.txt"},
		{"a format", python("open('a.txt' % x, 'w'); open('a.txt'.upper(), 'w')"), "name a.txt"},
		{"a break", python("for p in ['n', 'a.txt']:\n  if x: break\nopen(p, 'w')"), "name a.txt"},
		{"a name used again", python("p = 'a.txt'\nfor p in x: open(p, 'w')"), "name a.txt"},
		{"a parameter", python("p = 'a.txt'\nf = lambda p: open(p, 'w')\nmap(f, x)"), "name a.txt"},
		{"a list that shrinks", python("l = ['a.txt']\nl.pop()\nfor p in l: os.remove(p)"), "name a.txt"},
		{"a chdir that may not happen", python("if x: os.chdir('db')\nopen('n', 'w')"), ""},
		{"a module's input", "python3 -m json.tool <<E\nopen('n', 'w')\nE", ""},
		{"a script's input", "python3 test/t.py <<E\nopen('n', 'w')\nE", "name test/t.py"},
		{"a block's own name", node("const p = 'n'; { const p = 'a.txt' } fs.rmSync(p)"), "name a.txt"},
		{"another object", node("zip.writeFileSync('a.txt', 1)"), "name a.txt"},
		{"deep brackets", python("open('n', 'w')\n" + strings.Repeat("(", 100_000)), "write n"},
		{"loops that multiply", python("l = [1] + [2]\n" + strings.Repeat("l = l + l\n", 99) +
			"for a in l:\n for b in l: f(a)"), ""},
	} {
		t.Run(tt.name, func(t *testing.T) {
			got, err := Analyze(tt.command, root)
			if s := describe(root, got.Files); s != tt.want || err != nil || !got.Opaque {
				t.Errorf("got %s (%v), opaque %v\nwant %s", s, err, got.Opaque, tt.want)
			}
		})
	}
}
