//go:build unix

package main

import "aireadme/internal/hooktest"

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
