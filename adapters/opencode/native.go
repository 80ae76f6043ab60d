package opencode

import (
	"path/filepath"
	"strings"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
)

// loads says when OpenCode shows an instruction file by itself. The plugin sees each
// request, so a guess is needed only for the first, and for what follows a read.
func (m message) loads(r hookio.NativeRule) hookio.Loading {
	switch {
	case r.Within(m["system"].Str), (m["event"].Str == "start" || m["event"].Str == "prompt") && m.opensWith(r):
		return hookio.AtStart
	case m["version"].Int() == 1 && m.showsInOutput(r):
		return hookio.InResult
	case m["version"].Int() != 1 && m.followsRead(r):
		return hookio.WithCall
	}
	return hookio.NotLoaded
}

func (m message) proves(r hookio.NativeRule) hookio.Evidence {
	return r.EvidenceIn(m["system"].Str, m["loaded"].Str)
}

// opensWith reports whether the system prompt should have the file: it has each
// AGENTS.md from the root down to where OpenCode started. OpenCode 1 takes
// CLAUDE.md where there is none.
func (m message) opensWith(r hookio.NativeRule) bool {
	dir, name := filepath.Dir(r.Path), filepath.Base(r.Path)
	standsIn := name == "CLAUDE.md" && m["version"].Int() == 1 && !files.IsFile(filepath.Join(dir, "AGENTS.md"))
	return !r.Imports && (name == "AGENTS.md" || standsIn) && files.Within(dir, m["directory"].Str)
}

// showsInOutput reports whether OpenCode 1 has put the file behind one that was read or attached.
func (m message) showsInOutput(r hookio.NativeRule) bool {
	_, instructions, found := strings.Cut(m["output"].Str, "<system-reminder>\nInstructions from: ")
	return found && r.Within(instructions)
}

// followsRead reports whether OpenCode 2 should send the file in a message after this call.
func (m message) followsRead(r hookio.NativeRule) bool {
	return m["tool"].Str == "read" && !m["failed"].Bool() && !r.Imports && filepath.Base(r.Path) == "AGENTS.md" &&
		files.IsFile(wire.Abs(m["directory"].Str, m.path()))
}
