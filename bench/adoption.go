//go:build unix

package main

import "fmt"

// adoptionRows time the commands that add up what rules cost. They come in pairs, of
// which the second has ten times the input.
func adoptionRows() []row {
	adopt := func(w world) *subject { return w.program(w.binary, "init", "--adopt", "--host", "claude", "--dry-run") }
	return []row{
		{name: "init --adopt, 10 files of 50 KB", setUp: func(s *site) *subject { return adopt(s.largeFiles(10)) }},
		{name: "init --adopt, 100 files of 50 KB", ownOnly: true, setUp: func(s *site) *subject {
			return adopt(s.largeFiles(100))
		}},
		{name: "tree, rules for 100 directories", setUp: func(s *site) *subject {
			return s.rulePerDirectory(100).command("tree")
		}},
		{name: "tree, rules for 1,000 directories", setUp: func(s *site) *subject {
			return s.rulePerDirectory(1000).command("tree")
		}},
	}
}

// largeFiles has so many directories with an AGENTS.md that is too large for one reply.
func (s *site) largeFiles(count int) world {
	w := s.emptyWorld(fmt.Sprint("large files ", count))
	for i := range count {
		w.put(fmt.Sprintf("services/s%d/AGENTS.md", i), prose(i, 50_000))
		w.put(fmt.Sprintf("services/s%d/main.go", i), "package main\n")
	}
	return w
}

// rulePerDirectory has so many imported rules, each for a directory of its own. Claude Code
// is registered, so that tree also works out what it loads by itself.
func (s *site) rulePerDirectory(count int) world {
	w := s.emptyWorld(fmt.Sprint("directories ", count))
	w.put(".aireadme.toml", "[rules]\nimport = [\".claude/rules\"]\n")
	for i := range count {
		frontMatter := fmt.Sprintf("---\npaths: \"{services,libs}/s%d/**\"\n---\n", i)
		w.put(fmt.Sprintf(".claude/rules/s%d.md", i), frontMatter+prose(i, 2000))
		w.put(fmt.Sprintf("services/s%d/main.go", i), "package main\n")
	}
	w.program(w.binary, "init", "--host", "claude").run()
	return w
}
