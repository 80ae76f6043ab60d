package codex

import (
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2"

	"aireadme/internal/install"
	"aireadme/internal/platform/files"
)

// Registration describes how Codex is told to call the hook.
func Registration() install.Host {
	return install.Host{
		Name:  "codex",
		Title: "Codex CLI",
		Signs: []string{".codex"},
		Events: []install.Event{
			{Name: "SessionStart", Start: true},
			{Name: "SubagentStart"},
			{Name: "UserPromptSubmit"},
			{Name: "PreModelRequest"},
			{Name: "PreToolUse", Setting: `"` + limitKey + `":0`},
			{Name: "PostToolUse"},
			{Name: "Stop"},
		},
		// Any change to a handler makes every user approve it again.
		Format: install.Settings{
			Grouped: true,
			Strict:  true,
			Commands: []install.CommandKey{
				{Key: "command", Shell: install.POSIX},
				{Key: "commandWindows", Shell: install.PowerShell},
			},
		},
		Places: func(s install.Site, scope install.Scope) []install.Place {
			if scope == install.Global {
				return []install.Place{s.InHome("CODEX_HOME", ".codex", "hooks.json")}
			}
			return []install.Place{s.InRoot(".codex/hooks.json")}
		},
		StartsAnywhere: true,
		TrustStep: "Codex skips hooks that you have not approved: " +
			"start it here, trust the project, and approve them with /hooks.",
		Obstacles:     obstacles,
		OtherSwitches: switches,
		OffCommands:   []string{"codex features disable hooks"},
		Probe: func(dir, file string) string {
			const event = `{"hook_event_name":"PostToolUse","session_id":"doctor","turn_id":"doctor","cwd":%s,` +
				`"tool_name":"Bash","tool_use_id":"doctor","tool_input":{"command":%s},"tool_response":""}`
			return install.Payload(event, dir, "cat "+filepath.Base(file))
		},
	}
}

// userConfig is the part of config.toml that decides whether hooks run.
type userConfig struct {
	Features struct{ Hooks *bool }
	Projects map[string]struct {
		TrustLevel string `toml:"trust_level"`
	}
	Hooks struct {
		State map[string]struct {
			Enabled     *bool
			TrustedHash string `toml:"trusted_hash"`
		}
	}
}

func userConfigFile(s install.Site) string {
	return s.InHome("CODEX_HOME", ".codex", "config.toml").Path()
}

func readConfig(s install.Site, file string) (c userConfig) {
	text := s.Read(file)
	if text != "" {
		_ = toml.Unmarshal([]byte(files.Decode([]byte(text))), &c) // Codex itself reports a broken file
	}
	return c
}

// switches returns the settings that turn all hooks off, or one of ours.
func switches(s install.Site) (found []install.Switch) {
	for _, file := range []string{s.InRoot(".codex/config.toml").Path(), userConfigFile(s)} {
		c := readConfig(s, file)
		if c.Features.Hooks != nil && !*c.Features.Hooks {
			found = append(found, install.Switch{File: file, Key: "features.hooks"})
		}
		for key, state := range c.Hooks.State {
			if state.Enabled != nil && !*state.Enabled && isOurHandler(s, key) {
				found = append(found, install.Switch{File: file, Key: fmt.Sprintf("hooks.state.%q.enabled", key)})
			}
		}
	}
	return found
}

// isOurHandler reports whether a key of hooks.state, "FILE:EVENT:GROUP:INDEX", stands for aireadme.
func isOurHandler(s install.Site, key string) bool {
	file, position, _ := strings.Cut(key, ".json:")
	event, indexes, _ := strings.Cut(position, ":")
	for name, groups := range s.ReadJSON(file + ".json").Get("hooks").All() {
		if snakeCase(name.Str) == event {
			return strings.Contains(groups.Get(strings.Replace(indexes, ":", ".hooks.", 1)).Raw, "aireadme")
		}
	}
	return false
}

func obstacles(s install.Site, r install.Registration) []install.Obstacle {
	c := readConfig(s, userConfigFile(s))
	var found []install.Obstacle
	if c.Features.Hooks != nil && !*c.Features.Hooks {
		found = append(found, install.Obstacle{
			Code:    install.Disabled,
			Problem: "disabled: the hooks feature is off",
			Fix:     "codex features enable hooks",
		})
	}
	if r.Scope != install.Global && !c.trusts(s.Root) {
		found = append(found, install.Obstacle{
			Code:    install.HostTrust,
			Problem: "Codex does not trust this project; start it here and accept",
			Fix:     "codex",
		})
	}
	var waiting []string
	for _, e := range r.Entries {
		if !c.approves(e) {
			waiting = append(waiting, e.Event)
		}
	}
	if len(waiting) > 0 {
		found = append(found, install.Obstacle{
			Code: install.HostTrust,
			Problem: fmt.Sprintf("%d of %d hooks are not approved or are switched off; start Codex and type /hooks",
				len(waiting), len(r.Entries)),
			Fix: "codex",
		})
	}
	return found
}

// trusts reports whether Codex trusts the project at root. A worktree is also
// trusted if its main checkout is.
func (c userConfig) trusts(root string) bool {
	for dir, project := range c.Projects {
		if project.TrustLevel != "trusted" {
			continue
		}
		if files.Same(dir, root) || files.Same(filepath.Join(dir, ".git"), install.Repository(root)) {
			return true
		}
	}
	return false
}

// approves reports whether the user has approved a hook and left it switched on.
// It cannot check the approval's hash, since only Codex knows how that is made.
func (c userConfig) approves(e install.Entry) bool {
	position := fmt.Sprintf(":%s:%d:%d", snakeCase(e.Event), e.Group, e.Index)
	for key, state := range c.Hooks.State {
		file, ok := strings.CutSuffix(key, position)
		if ok && files.Same(file, e.File) {
			return state.TrustedHash != "" && (state.Enabled == nil || *state.Enabled)
		}
	}
	return false
}

func snakeCase(name string) string {
	var b strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) {
			b.WriteByte('_')
		}
		b.WriteRune(unicode.ToLower(r))
	}
	return b.String()
}
