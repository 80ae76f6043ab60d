//go:build unix

package main

import (
	"fmt"

	"aireadme/internal/hooktest"
)

const houseRule = `---
forbid_commands:
  - npm|npx  # use bun
  - git push -f|--force|--mirror|+*
ask_commands: make migrate
ask: go.mod
no_new: SPEC-*
---
`

const commitRule = "---\non_command: [git commit, gh pr create]\n---\nStart the subject with a verb.\n"

const codeRule = `---
paths: "*.go"
protect: "*_v1.go"
no_edit: "*.pb.go"  # run make proto
forbid: 'float(32|64)'
forbid_code:
  - '\bpanic\('  # return an error
  - '\blog\.Print'
unless: 'allowed:'
require: '^package \w+'
changes_with: "%_test.go"
before_commit: make lint
before_finish: go test
---
Keep money in cents.
`

// withAllKeys has every enforcing key on the chain of the file event, and the
// obligations of one edit open.
func (s *site) withAllKeys() world {
	return s.once("keys", func(name string) world {
		w := s.newWorld(name)
		w.put(".aireadme/rules/house.md", houseRule)
		w.put(".aireadme/rules/commits.md", commitRule)
		w.put("src/_ai_readme_hard.md", codeRule)
		w.put(deepFile, "package order\n"+source(2<<10))
		w.expect(step("shell", "npm install"), "forbids")
		w.expect(step("write", deepFile, "panic(1)"), "deny")
		w.settle(fileEdit)
		w.send(fileEdit)
		w.put(deepFile, "package order\n"+source(3<<10))
		w.send(resultOfFileEdit())
		w.send(step("boundary"))
		return w
	})
}

func resultOfFileEdit() hooktest.Step {
	result := fileEdit
	result.After = true
	return result
}

// blockKinds are the checks of a drafted file, in about the mix that real instructions give.
var blockKinds = []string{
	`paths: "src/**/*.go, !*_test.go"` + "\n  " + `forbid_code: '\blegacy%[1]d\s*\.\s*(Open|Close)\b'` +
		"\n  catches: legacy%[1]d.Open()\n  allows: store.Open()",
	`paths: "*.go"` + "\n  enforce: warn\n  " + `forbid_code: '\bold%[1]d\('` + "\n  catches: old%[1]d()",
	`paths: "web/**/*.{ts,tsx}"` + "\n  " + `forbid_code: 'from ["\x27]lib%[1]d'` + "\n  catches: from 'lib%[1]d'",
	"forbid_commands: tool%[1]d --force|-f\n  catches: tool%[1]d -f",
	`paths: "src/**/*.go"` + "\n  if_new: true\n  enforce: warn\n  require: '^// Part %[1]d'",
}

// withBlocks has a rule at the root with 100 blocks, of which 60 reach the file of the file event.
func (s *site) withBlocks() world {
	return s.once("blocks", func(name string) world {
		w := s.newWorld(name)
		text := "# Conventions\n\n"
		for i := range 100 {
			keys := blockKinds[i%len(blockKinds)]
			text += fmt.Sprintf("- Follow convention %d.\n  <!-- aireadme\n  "+keys+"\n  -->\n", i)
		}
		w.put(".aireadme/rules/conventions.md", text)
		w.expect(step("shell", "tool98 -f"), "convention 98")
		w.expect(step("write", deepFile, "legacy95.Open()"), "deny")
		w.settle(fileEdit)
		return w
	})
}
