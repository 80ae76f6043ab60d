package opencode

import (
	_ "embed"
	"os"
	"path/filepath"
	"strconv"

	"aireadme/internal/install"
)

//go:embed plugin/aireadme.js
var plugin string

// Registration describes how OpenCode is told to call the hook.
func Registration() install.Host {
	return install.Host{
		Name:         "opencode",
		Title:        "OpenCode",
		Signs:        []string{".opencode", "opencode.json", "opencode.jsonc"},
		Events:       []install.Event{{Name: "plugin"}},
		Format:       install.Module{Source: plugin},
		Path:         ".opencode/plugins/aireadme.js",
		LocalPath:    ".opencode/plugins/aireadme.local.js",
		GlobalPlaces: func(s install.Site) []install.Place { return []install.Place{userPlugin(s)} },
		Switches:     switches,
		Obstacles:    obstacles,
		Probe: install.Payload(`{"event":"after","session":"doctor","directory":"$dir",
			"tool":"read","input":{"path":"$file"}}`),
	}
}

func userPlugin(s install.Site) install.Place {
	if dir := os.Getenv("OPENCODE_CONFIG_DIR"); dir != "" {
		return install.Place{Base: dir, Rel: "plugins/aireadme.js"}
	}
	return s.InHome("XDG_CONFIG_HOME", ".config", "opencode/plugins/aireadme.js")
}

// switches returns the entries by which the settings of OpenCode 2 turn the plugin off.
func switches(s install.Site) (off []install.Switch) {
	userDir := filepath.Dir(filepath.Dir(userPlugin(s).Path()))
	for _, dir := range []string{s.Root, filepath.Join(s.Root, ".opencode"), userDir} {
		for _, name := range []string{"opencode.json", "opencode.jsonc"} {
			file := filepath.Join(dir, name)
			for i, entry := range s.ReadJSON(file).Get("plugins").Array() {
				if entry.Str == "-aireadme" {
					off = append(off, install.Switch{File: file, Key: "plugins." + strconv.Itoa(i)})
				}
			}
		}
	}
	return off
}

// obstacles returns the environment variables that keep OpenCode from loading the plugin.
func obstacles(_ install.Site, r install.Registration) (found []install.Obstacle) {
	variables := []string{"OPENCODE_PURE"}
	if r.Scope != install.Global {
		variables = append(variables, "OPENCODE_DISABLE_PROJECT_CONFIG")
	}
	for _, name := range variables {
		value := os.Getenv(name)
		if value == "1" || value == "true" {
			found = append(found,
				install.Obstacle{Code: "disabled", Problem: "disabled by " + name, Fix: install.Unset(name)})
		}
	}
	return found
}
