//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"

	"aireadme/internal/hooktest"
)

// A site is the directory in which the worlds for one binary are made.
type site struct {
	dir, binary string
	empty       string // the empty Go program
	shared      map[string]world
}

func newSite(dir, binary, empty string) *site { return &site{dir, binary, empty, map[string]world{}} }

// once makes a world for the first row that needs it, and keeps it for the others.
func (s *site) once(name string, makeWorld func(name string) world) world {
	_, made := s.shared[name]
	if !made {
		s.shared[name] = makeWorld(name)
	}
	return s.shared[name]
}

func (s *site) plain() world { return s.once("plain", s.newWorld) }

// tree returns a world with so many committed files.
func (s *site) tree(files int) world {
	return s.once(fmt.Sprint("tree", files), func(name string) world { return s.newWorld(name).withFiles(files) })
}

func (s *site) large() world { return s.tree(100_000) }

// opaqueCall times the event before or after a command whose writes cannot be
// listed. Each run is the first such call of a new message.
func (w world) opaqueCall(after bool) *subject {
	call := step("shell", opaqueCommand)
	s, serial := w.hook(call), 0
	s.prepare = func() {
		serial++
		w.send(step("boundary"))
		call.ID, call.After = fmt.Sprint("opaque", serial, after), false
		if after {
			w.send(call)
			call.After = true
		}
		put(s.stdin, string(w.event(call)))
	}
	return s
}

// look times the result of an opaque call, and first makes sure that such a
// result does bring a look at the tree.
func (w world) look() *subject {
	call := step("shell", "make")
	call.Session = "looking"
	w.send(call)
	w.put("src/order/domain/made.go", sourceLine)
	call.After = true
	reply := w.send(call)
	if !strings.Contains(reply, "made.go") {
		check(fmt.Errorf("in %s, no look has found the new file: %.200s", w.root, reply))
	}
	return w.opaqueCall(true)
}

// prose returns about size bytes of Markdown, different for each seed. As in the
// rules of TypeScript projects, an "@" that is no import comes every 700 bytes or so.
func prose(seed, size int) string {
	random := rand.New(rand.NewPCG(1, uint64(seed)))
	words := strings.Fields("keep name order money test query hook store state every before after with from " +
		"the a one `useStore` `api` never always prefer component module — import logger type")
	var text strings.Builder
	for section := 0; text.Len() < size; section++ {
		fmt.Fprintf(&text, "\n## Part %d of %d\n\n```tsx\nconst [view] = <Panel id={%d} />\n```\n",
			section, seed, section)
		text.WriteString("\nImport from @shop/logger.\n")
		for range 8 {
			text.WriteString("\n-")
			for range 12 {
				text.WriteString(" " + words[random.IntN(len(words))])
			}
		}
		text.WriteString("\n")
	}
	return text.String()
}

// importing adds a folder of rules of 2 KB, each for a directory of its own.
func (s *site) importing(rules int) world {
	return s.once(fmt.Sprint("imported", rules), func(name string) world {
		w := s.newWorld(name)
		w.put(".aireadme.toml", "[rules]\nimport = [\".cursor/rules\"]\n")
		for i := range rules {
			const frontMatter = "---\ndescription: Service %d\nglobs: services/s%[1]d/**/*.go\n" +
				"alwaysApply: false\n---\n"
			w.put(fmt.Sprintf(".cursor/rules/s%d.mdc", i), fmt.Sprintf(frontMatter, i)+prose(i, 2000))
			w.put(fmt.Sprintf("services/s%d/main.go", i), "package main\n")
		}
		w.expect(step("write", fmt.Sprintf("services/s%d/main.go", rules/2)), fmt.Sprint("Part 0 of ", rules/2))
		return w
	})
}

const monorepoFile = "apps/web/app/workspace/[id]/editor/components/panel/panel.tsx"

var monorepoEdit = step("edit", monorepoFile, "order.Total()", "order.Sum()")

// monorepo has the shape of a large TypeScript project that keeps rules for three
// tools: 47 rules of 300 KB, 36 of them in two imported folders. The file of its
// event lies eight directories deep, under 22 rules of 190 KB.
func (s *site) monorepo() world {
	w := s.emptyWorld("monorepo")
	w.put(".aireadme.toml", `[rules]
hard = ["_ai_readme_hard.md", "ai_readme_hard.md", "AGENTS.md", "CLAUDE.md"]
import = [".claude/rules", ".cursor/rules"]
`)
	w.put(monorepoFile, source(8<<10))
	w.put("AGENTS.md", prose(1, 30_000))
	w.put("CLAUDE.md", prose(2, 35_000))
	w.put("apps/web/AGENTS.md", prose(3, 18_000))
	for i := range 8 {
		w.put(fmt.Sprintf("apps/web/part%d/AGENTS.md", i), prose(10+i, 4000))
	}
	matching := [2]string{"apps/web/**/*.ts", "apps/web/**/*.tsx"}
	others := [2]string{"apps/web/**/use-*.ts", "apps/web/**/{hooks,stores}/**/*.ts"}
	for i := range 20 {
		globs := others
		if i < 11 {
			globs = matching
		}
		frontMatter := fmt.Sprintf("---\npaths:\n  - %q\n  - %q\n---\n", globs[0], globs[1])
		w.put(fmt.Sprintf(".claude/rules/r%d.md", i), frontMatter+prose(100+i, 6500))
	}
	for i := range 16 {
		globs := others
		if i < 8 {
			globs = matching
		}
		frontMatter := fmt.Sprintf("---\ndescription: Rule %d\nglobs: [%q, %q]\n---\n", i, globs[0], globs[1])
		w.put(fmt.Sprintf(".cursor/rules/r%d.mdc", i), frontMatter+prose(200+i, 3500))
	}
	w.expect(monorepoEdit, "Part 0 of")
	w.settle(monorepoEdit)
	return w
}

const longFile = "src/order/domain/long.go"

var oneWordEdit = step("edit", longFile, "the first line", "the top line")

// forbidding has a file of 1,500 lines under a rule with up to ten expressions.
func (s *site) forbidding(expressions int) world {
	return s.once(fmt.Sprint("forbid", expressions), func(name string) world {
		w := s.newWorld(name)
		frontMatter := "---\nforbid:\n"
		for _, expression := range []string{
			`\bconsole\.log\(`, `(?i)drop\s+table`, `float(32|64)`, `\bpanic\(`, `time\.Now\(\)`,
			`:\s*any\b`, `(?i)password\s*=`, `\b(TODO|FIXME)\b`, `^\s*import \. `, `os\.(Getenv|Exit)`,
		}[:expressions] {
			frontMatter += "  - '" + expression + "'\n"
		}
		w.put("src/_ai_readme_hard.md", frontMatter+"---\nKeep money in cents.\n")
		w.put(longFile, "// the first line\n"+strings.Repeat(sourceLine, 1499))
		w.settle(oneWordEdit)
		if expressions > 0 {
			w.expect(step("edit", longFile, "// the first line", "console.log(1)"), "deny")
		}
		return w
	})
}

// resultOfOneWordEdit times the event after the edit, whose event before is not timed.
func (w world) resultOfOneWordEdit() *subject {
	s, serial := w.hook(oneWordEdit), 0
	original := "// the first line\n" + strings.Repeat(sourceLine, 1499)
	const file = "src/order/domain/edited.go"
	s.prepare = func() {
		serial++
		edit := step("edit", file, oneWordEdit.Args[1], oneWordEdit.Args[2])
		edit.ID = fmt.Sprint("edit", serial)
		w.send(step("boundary"))
		w.put(file, original)
		w.send(edit)
		w.put(file, strings.Replace(original, edit.Args[1], edit.Args[2], 1))
		edit.After = true
		put(s.stdin, string(w.event(edit)))
	}
	return s
}

// patch times a patch, under a forbid, of a file with ten lines for each hunk.
func (s *site) patch(hunks int) *subject {
	w := s.forbidding(1)
	file := fmt.Sprintf("src/patched%d.go", hunks)
	var text, patch strings.Builder
	for i := range 10 * hunks {
		fmt.Fprintf(&text, "\ttotal += price(%d)\n", i)
		if i%10 == 0 {
			fmt.Fprintf(&patch, "@@\n-\ttotal += price(%d)\n+\ttotal += cost(%[1]d)\n", i)
		}
	}
	w.put(file, text.String())
	apply := func(last string) hooktest.Step {
		return step("shell", "apply_patch <<'EOF'\n*** Begin Patch\n*** Update File: "+file+"\n"+
			patch.String()+last+"*** End Patch\nEOF")
	}
	w.expect(apply("+console.log(1)\n"), "deny")
	return w.hook(apply(""))
}

func (s *site) sedOnProtected(files int) *subject {
	w := s.newWorld(fmt.Sprint("protected", files))
	w.put("db/_ai_readme_hard.md", "---\nprotect: \"*.sql\"\n---\nAdd a new file.\n")
	for i := range files {
		w.put(fmt.Sprintf("db/%d.sql", i), "select 1;\n")
	}
	w.commit()
	sed := step("shell", "sed -i s/1/2/ db/*.sql")
	w.expect(sed, "deny")
	return w.hook(sed)
}

func (s *site) deepWrite(levels int) *subject {
	w := s.once("deep", s.newWorld)
	return w.hook(step("write", filepath.Join("src", strings.Repeat("d/", levels), "a.go")))
}
