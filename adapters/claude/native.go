package claude

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
)

// A loader knows which instruction files Claude Code loads by itself, as a rule.
// Settings and flags can keep any of them out, so only the transcript is proof.
type loader struct{ ev hookio.Event }

func (l loader) loads(r hookio.NativeRule) hookio.Loading {
	if len(l.ev.Workspaces) == 0 || os.Getenv("CLAUDE_CODE_DISABLE_CLAUDE_MDS") != "" {
		return hookio.NotLoaded
	}
	dir, name := filepath.Dir(r.Path), filepath.Base(r.Path)
	owner, ok := wire.InFolder(r.Path, ".claude/rules")
	if ok && filepath.Ext(name) == ".md" {
		return l.loadingOf(owner, r.Scoped, l.nestedLoading(r, l.triggers(r, owner)))
	}
	switch name {
	case "CLAUDE.md", "CLAUDE.local.md":
		if name == "CLAUDE.md" && filepath.Base(dir) == ".claude" {
			dir = filepath.Dir(dir)
		}
		return l.loadingOf(dir, false, l.nestedLoading(r, l.triggers(r, dir)))
	case "AGENTS.md":
		if isOldRelease() {
			break
		}
		reads := l.ev.Call.Tool == "Read" && r.Op == hookio.Read && wire.FindsFile(l.ev)
		when := l.loadingOf(dir, false, l.nestedLoading(r, reads))
		if when != hookio.NotLoaded && !l.hiddenByClaudeMD(dir) {
			return when
		}
	}
	return hookio.NotLoaded
}

// loadingOf says when the instructions of one directory are loaded. Those of the
// launch directory and above are there from the start. Those below come with a call.
func (l loader) loadingOf(dir string, scoped bool, nested hookio.Loading) hookio.Loading {
	launch := l.ev.Workspaces[0]
	above := files.Within(dir, launch)
	switch {
	case above && !scoped && l.ev.SearchOnly:
		return hookio.NotLoaded
	case above && !scoped:
		return hookio.AtStart
	case files.Within(filepath.Join(launch, ".claude", "worktrees"), dir):
		return hookio.NotLoaded
	case files.Within(launch, dir):
		return nested
	}
	return hookio.NotLoaded
}

// nestedLoading says when instructions that come with a call are loaded.
func (l loader) nestedLoading(r hookio.NativeRule, triggered bool) hookio.Loading {
	switch {
	case triggered:
		return hookio.WithCall
	case l.ev.Kind == hookio.BeforeTool && r.Op == hookio.Write:
		return hookio.Later
	}
	return hookio.NotLoaded
}

// triggers reports whether the event loads the CLAUDE.md and rules of dir.
func (l loader) triggers(r hookio.NativeRule, dir string) bool {
	call := l.ev.Call
	showsContent := r.Op == hookio.Read || r.Op == hookio.Search
	switch {
	case l.ev.Kind == hookio.Prompt:
		inDir := func(path string) bool { return files.Within(dir, path) }
		return !r.Scoped && slices.ContainsFunc(l.ev.Mentions, inDir)
	case call.Tool == "Write" || call.Tool == "Edit":
		// Before the call it may still be refused, and then nothing is loaded.
		return l.ev.Kind == hookio.AfterTool && !call.Failed && r.Op == hookio.Write
	case call.Tool == "Bash" && showsContent && r.Program != "" && len(call.Commands) == 1 && !isOldRelease():
		file := printedFile(call.Commands[0].Text)
		return file != "" && !call.Failed && files.IsFile(wire.Abs(l.ev.Cwd, file))
	}
	return call.Tool == "Read" && r.Op == hookio.Read && wire.FindsFile(l.ev)
}

// isOldRelease reports whether the release is known to load no AGENTS.md, and
// nothing after a shell command.
func isOldRelease() bool {
	const lastKnown = "v2.1.220"
	numbers, _, _ := strings.Cut(strings.TrimPrefix(os.Getenv("AI_AGENT"), "claude-code_"), "_")
	release := "v" + strings.ReplaceAll(numbers, "-", ".")
	return semver.IsValid(release) && semver.Compare(release, lastKnown) <= 0
}

// printedFile returns the file of a command that Claude Code takes for a Read.
// It does so for a few forms only: not for two files, a glob or "head -c".
func printedFile(command string) string {
	words := strings.Fields(strings.NewReplacer("'", "", `"`, "").Replace(command))
	if len(words) < 2 {
		return ""
	}
	options := strings.Join(words[1:len(words)-1], "")
	file := words[len(words)-1]
	const digits = "0123456789"
	var countsAsRead bool
	switch words[0] {
	case "cat":
		countsAsRead = options == "" || options == "-n"
	case "head", "tail":
		countsAsRead = strings.Trim(options, "-n"+digits) == ""
	case "grep":
		countsAsRead = len(words) == 3 || (len(words) == 4 && words[1] == "-n")
	case "sed":
		countsAsRead = strings.HasPrefix(options, "-n") && strings.TrimLeft(options[2:], ","+digits) == "p"
	}
	if !countsAsRead {
		return ""
	}
	return file
}

// hiddenByClaudeMD reports whether a CLAUDE.md may keep the AGENTS.md of dir out.
func (l loader) hiddenByClaudeMD(dir string) bool {
	launch := l.ev.Workspaces[0]
	if files.Within(dir, launch) {
		dir = launch
	}
	home, _ := os.UserHomeDir()
	for {
		if files.IsFile(filepath.Join(dir, "CLAUDE.md")) || files.IsFile(filepath.Join(dir, "CLAUDE.local.md")) ||
			dir != home && files.IsFile(filepath.Join(dir, ".claude", "CLAUDE.md")) {
			return true
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return false
		}
		dir = parent
	}
}
