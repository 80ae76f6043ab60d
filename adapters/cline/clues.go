package cline

import (
	"os"
	"path/filepath"
	"strings"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
	"aireadme/internal/install"
)

// needsClues reports whether the event's workspaceRoots may be absent or wrong.
// From version 4 on, the extension takes them from a file that all windows share,
// and which its SDK engine never writes. CLI 2 has the engine of version 3.
func (p *payload) needsClues() bool {
	switch {
	case p.isSDKEngine():
		return p.session == "" // a session names its folder
	case len(p.roots) == 0:
		return true
	}
	version := p.fields["clineVersion"].Str
	return !isCLI3(p.name) && version != "" && !strings.HasPrefix(version, "3.")
}

func (p *payload) clues() *hookio.Clues {
	start, _ := os.Getwd()
	clues := &hookio.Clues{ScriptOwner: scriptOwner(), StartDir: start, MayBeStale: p.isSDKEngine()}
	clues.EventIn = func(folders []string) hookio.Event {
		moved := *p
		moved.roots = folders
		return moved.event()
	}
	return clues
}

// scriptOwner returns the project whose script has started the hook. It is "" for
// a global script, and for one of the first release, which does not tell its path.
func scriptOwner() string {
	script := os.Getenv(install.ScriptVariable)
	if script == "" {
		return ""
	}
	script, _ = filepath.Abs(script)
	owner, _ := wire.InFolder(script, projectHooks)
	return owner
}
