package codex

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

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
		Path:           ".codex/hooks.json",
		GlobalPlaces:   func(s install.Site) []install.Place { return []install.Place{userFile(s, "hooks.json")} },
		StartsAnywhere: true,
		TrustStep: "Codex skips hooks that you have not approved: " +
			"start it here, trust the project, and approve them with /hooks.",
		Obstacles:   obstacles,
		Switches:    switches,
		OffCommands: []string{"codex features disable hooks"},
		Probe: install.Payload(`{"hook_event_name":"PostToolUse","session_id":"doctor","turn_id":"doctor","cwd":"$dir",
			"tool_name":"Bash","tool_use_id":"doctor","tool_input":{"command":"cat $name"},"tool_response":""}`),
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

func userFile(s install.Site, name string) install.Place {
	return s.InHome("CODEX_HOME", ".codex", name)
}

func readConfig(s install.Site, file string) (c userConfig) {
	text := files.Decode([]byte(s.Read(file)))
	_ = toml.Unmarshal([]byte(text), &c) // Codex itself reports a broken file
	return c
}

// switches returns the settings that turn all hooks off, or one of ours.
func switches(s install.Site) (found []install.Switch) {
	projectFile := s.InRoot(".codex/config.toml").Path()
	for _, off := range []install.Switch{
		{File: projectFile, Key: "features.hooks", Fix: install.Edit(projectFile)},
		{File: userFile(s, "config.toml").Path(), Key: "features.hooks", Fix: "codex features enable hooks"},
	} {
		c := readConfig(s, off.File)
		if c.Features.Hooks != nil && !*c.Features.Hooks {
			found = append(found, off)
		}
		for key, state := range c.Hooks.State {
			if state.Enabled != nil && !*state.Enabled && isOurHandler(s, key) {
				off.Key, off.Fix = fmt.Sprintf("hooks.state.%q.enabled", key), install.Edit(off.File)
				found = append(found, off)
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

func obstacles(s install.Site, r install.Registration) (found []install.Obstacle) {
	c := readConfig(s, userFile(s, "config.toml").Path())
	if r.Scope != install.Global && !c.trusts(s.Root) {
		found = install.Untrusted("codex", "Codex does not trust this project; start it here and accept")
	}
	if waiting := slices.DeleteFunc(slices.Clone(r.Entries), c.approves); len(waiting) > 0 {
		const problem = "%d of %d hooks are not approved or are switched off; start Codex and type /hooks"
		found = append(found, install.Untrusted("codex", fmt.Sprintf(problem, len(waiting), len(r.Entries)))...)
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
	return strings.ToLower(regexp.MustCompile(`\B[A-Z]`).ReplaceAllString(name, "_$0"))
}
