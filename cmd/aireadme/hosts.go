package main

import (
	"aireadme/adapters/claude"
	"aireadme/adapters/cline"
	"aireadme/adapters/codex"
	"aireadme/adapters/copilot"
	"aireadme/adapters/cursor"
	"aireadme/adapters/gemini"
	"aireadme/adapters/opencode"
	"aireadme/internal/hookio"
	"aireadme/internal/install"
)

// A host is a coding agent that aireadme can serve.
type host struct {
	name string
	// adapter is nil for the Mod, which has a protocol of its own.
	adapter hookio.Adapter
	// registration is nil for a host that init does not set up.
	registration func() install.Host
}

// hosts is the one list of them.
func hosts() []host {
	return []host{
		{name: "claude", adapter: claude.Adapter{}, registration: claude.Registration},
		{name: "cline", adapter: cline.Adapter{}, registration: cline.Registration},
		{name: "codex", adapter: codex.Adapter{}, registration: codex.Registration},
		{name: "gemini", adapter: gemini.Adapter{}, registration: gemini.Registration},
		{name: "copilot", adapter: copilot.Adapter{}, registration: copilot.Registration},
		{name: "cursor", adapter: cursor.Adapter{}, registration: cursor.Registration},
		{name: "opencode", adapter: opencode.Adapter{}, registration: opencode.Registration},
		{name: "claude-mod"},
	}
}
