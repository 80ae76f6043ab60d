package claude

import (
	"path/filepath"
	"slices"
	"strings"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
)

// A loader predicts which instruction files Claude Code loads by itself. Settings,
// flags and older releases can keep any of them out, so only the transcript is proof.
type loader struct{ ev hookio.Event }

func (l loader) loads(r hookio.NativeRule) hookio.Loading {
	if len(l.ev.Workspaces) == 0 {
		return hookio.NotLoaded
	}
	launch := l.ev.Workspaces[0]
	dir, scoped, known := instructionsOf(r, launch)
	atStart := files.Within(dir, launch) && !scoped
	switch {
	case !known, atStart && l.ev.SearchOnly:
		return hookio.NotLoaded
	case atStart:
		return hookio.AtStart
	case !files.Within(launch, dir), files.Within(filepath.Join(launch, ".claude", "worktrees"), dir):
		return hookio.NotLoaded
	case l.triggers(r, dir):
		return hookio.WithCall
	case l.ev.Kind == hookio.BeforeTool && r.Op == hookio.Write:
		return hookio.Later
	}
	return hookio.NotLoaded
}

// instructionsOf returns the directory whose instructions Claude Code takes a file
// for, if any, and whether it limits them to the paths in the file's front matter.
func instructionsOf(r hookio.NativeRule, launch string) (dir string, scoped, known bool) {
	dir, name := filepath.Dir(r.Path), filepath.Base(r.Path)
	owner, isRule := wire.InFolder(r.Path, ".claude/rules")
	switch {
	case isRule:
		return owner, r.Scoped, filepath.Ext(name) == ".md"
	case name == "CLAUDE.md" && filepath.Base(dir) == ".claude":
		return filepath.Dir(dir), false, true
	case name == "AGENTS.md":
		return dir, false, !hasClaudeMD(dir) && !hasClaudeMD(launch)
	}
	return dir, false, name == "CLAUDE.md" || name == "CLAUDE.local.md"
}

func hasClaudeMD(dir string) bool {
	return slices.ContainsFunc([]string{"CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md"}, func(name string) bool {
		return files.IsFile(filepath.Join(dir, name))
	})
}

// triggers reports whether the event makes Claude Code load a nested file of dir.
func (l loader) triggers(r hookio.NativeRule, dir string) bool {
	call := l.ev.Call
	switch {
	case call.Tool == "Read":
		return r.Op == hookio.Read && wire.FindsFile(l.ev)
	case filepath.Base(r.Path) == "AGENTS.md":
		return false
	case l.ev.Kind == hookio.Prompt:
		inDir := func(path string) bool { return files.Within(dir, path) }
		return !r.Scoped && slices.ContainsFunc(l.ev.Mentions, inDir)
	case call.Tool == "Write" || call.Tool == "Edit":
		// Before the call it may still be refused, and then nothing is loaded.
		return l.ev.Kind == hookio.AfterTool && r.Op == hookio.Write
	}
	showsContent := (r.Op == hookio.Read || r.Op == hookio.Search) && len(call.Commands) == 1
	return call.Tool == "Bash" && showsContent && printsFile(call.Commands[0].Text, l.ev.Cwd)
}

// printsFile reports whether a command is one that Claude Code usually takes for a
// Read: one of a few programs, by itself, with a file as its last word.
func printsFile(command, cwd string) bool {
	words := strings.Fields(command)
	return len(words) > 1 && !strings.ContainsAny(command, "|&;<>\n") &&
		slices.Contains([]string{"cat", "head", "tail", "sed", "grep"}, words[0]) &&
		files.IsFile(wire.Abs(cwd, strings.Trim(words[len(words)-1], `"'`)))
}
