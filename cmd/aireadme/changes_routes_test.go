//go:build unix

package main

import (
	"fmt"
	"strings"
	"testing"
)

// A route is a way in which an agent gives src/a.ts a new text, whose last line is another.
type route struct {
	name string
	// isForeseen says that the hook can tell the result before the call, and byHand that no program makes it.
	isForeseen, byHand bool
	write              func(a *agent, was, is string) response
}

const routedFile = "src/a.ts"

func lastLine(text string) string {
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	return lines[len(lines)-1]
}

var routes = []route{
	{"a file tool", true, true, func(a *agent, _, is string) response { return a.write(routedFile, is) }},
	{"a patch", true, true, func(a *agent, was, is string) response {
		patch := "*** Begin Patch\n*** Update File: " + routedFile + "\n@@\n-" + lastLine(was) + "\n+" + lastLine(is)
		if was == "" {
			patch = "*** Begin Patch\n*** Add File: " + routedFile + "\n+" + lastLine(is)
		}
		return a.call(func() error { a.put(routedFile, is); return nil }, "patch", patch+"\n*** End Patch")
	}},
	{"a here-document", true, true, func(a *agent, _, is string) response {
		return a.run("cat > " + routedFile + " <<'E'\n" + is + "E")
	}},
	{"sed -i", true, true, func(a *agent, was, is string) response {
		if was == "" {
			return a.run(
				fmt.Sprintf("echo x > %s && sed -i.bak 's/x/%s/' %[1]s && rm %[1]s.bak", routedFile, lastLine(is)),
			)
		}
		return a.run(fmt.Sprintf("sed -i.bak 's/%s/%s/' %s && rm %[3]s.bak", lastLine(was), lastLine(is), routedFile))
	}},
	{"an inline script", true, true, func(a *agent, _, is string) response {
		return a.run(fmt.Sprintf("python3 - <<'E'\nopen(%q, 'w').write(%q)\nE", routedFile, is))
	}},
	{"a script file", false, false, func(a *agent, _, is string) response {
		a.put("../script.sh", "cat > "+routedFile+" <<'E'\n"+is+"E\n")
		return a.run("sh ../script.sh")
	}},
	{"a moved file", true, false, func(a *agent, _, is string) response {
		a.put("../moved", is)
		return a.run("mv ../moved " + routedFile)
	}},
}

// A routedKey is a key, and a change of the file's last line that it has something against.
type routedKey struct {
	frontMatter string
	// was is the file's committed last line, and empty if there is no such file.
	was, is string
	// code names a breach. An obligation is named by the front matter instead.
	code                     string
	onlyByHand, asks, finish bool
}

var routedKeys = map[string]routedKey{
	"forbid":        {frontMatter: "forbid: debugger", was: "fine", is: "debugger", code: "forbidden-line"},
	"forbid_code":   {frontMatter: "forbid_code: debugger", was: "fine", is: "debugger", code: "forbidden-line"},
	"protect":       {frontMatter: "protect: a.ts", was: "fine", is: "other", code: "protected-file"},
	"no_new":        {frontMatter: "no_new: a.ts", is: "other", code: "new-file"},
	"no_edit":       {frontMatter: "no_edit: a.ts", was: "fine", is: "other", code: "hand-edit", onlyByHand: true},
	"ask":           {frontMatter: "ask: a.ts", was: "fine", is: "other", asks: true},
	"require":       {frontMatter: "require: Licence", was: "Licence", is: "other"},
	"changes_with":  {frontMatter: "changes_with: other.ts", was: "fine", is: "other"},
	"before_commit": {frontMatter: "before_commit: make test", was: "fine", is: "other"},
	"before_finish": {frontMatter: "before_finish: make test", was: "fine", is: "other", finish: true},
}

// TestEachKeyByEachRoute expects one verdict from every route. Only its force differs, with the evidence.
func TestEachKeyByEachRoute(t *testing.T) {
	for name, key := range routedKeys {
		for _, r := range routes {
			for _, state := range []string{"clean", "uncommitted", "taken back"} {
				t.Run(name+"/"+r.name+"/"+state, func(t *testing.T) { playRoute(t, key, r, state) })
			}
		}
	}
}

func playRoute(t *testing.T, key routedKey, r route, state string) {
	files := []string{"src/_ai_readme.md", "---\npaths: a.ts\n" + key.frontMatter + "\n---\n"}
	was, is := "", key.is+"\n"
	if key.was != "" {
		was, is = "first\n"+key.was+"\n", "first\n"+is
		files = append(files, routedFile, was)
	}
	w := newWorkshop(t, "description: Nothing", files...)
	if state == "uncommitted" {
		// The user's own work breaks each key that is about lines or files, and that is nobody's fault.
		const users = "the user has a debugger\n"
		if was == "" {
			was = "draft\n"
		}
		was, is = users+was, users+is
		w.put(routedFile, was)
	}
	host := map[bool]string{true: "codex", false: "claude"}[r.name == "a patch"]
	a := w.agent(host, "s")
	hasNothingAgainst := (key.onlyByHand && !r.byHand) || (key.code == "new-file" && state == "uncommitted")

	switch {
	case hasNothingAgainst:
		r.write(a, was, is).and(a.run("git add -A && git commit -qm all")).and(a.stop()).expect("")
		return
	case key.asks && r.isForeseen:
		// Codex has no prompt, and refuses in its place.
		r.write(a, was, is).expect(map[string]string{"claude": "asked", "codex": "refused"}[host] + " ask: a.ts")
		return
	case key.asks:
		r.write(a, was, is).expect("warned ask: a.ts")
		return
	case key.code != "" && r.isForeseen:
		r.write(a, was, is).expect("refused " + key.code)
		w.must(w.text(routedFile) == was, "the file is as it was")
		a.run("git add -A && git commit -q --allow-empty -m all").and(a.stop()).expect("")
		return
	case key.code != "":
		w.must(!r.write(a, was, is).expect("reported "+key.code).orders(), "there is no order")
	default:
		r.write(a, was, is).expect("obliged " + key.frontMatter)
	}
	w.must(w.text(routedFile) == is, "the route has written the file")

	if state == "taken back" {
		if was == "" {
			a.run("rm " + routedFile)
		} else {
			w.must(!r.write(a, is, was).refused(), "it may be taken back")
		}
		ending := a.run("git add -A && git commit -q --allow-empty -m all").and(a.stop())
		w.must(!ending.refused() && ending.context+ending.notice == "", "nothing is left to say")
		return
	}
	switch {
	case key.finish:
		a.run("git add -A && git commit -qm all").and(a.stop()).expect("prolonged " + key.frontMatter)
	case key.code != "":
		a.run("git add -A && git commit -qm all").expect("refused " + key.code)
	default:
		a.run("git add -A && git commit -qm all").expect("refused " + key.frontMatter)
	}
}
