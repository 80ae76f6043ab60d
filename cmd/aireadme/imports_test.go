package main

import (
	"slices"
	"strings"
	"testing"
)

// mayImport lists, for each part of the layout, the parts that it may import. A
// part is a folder with all below it, less what has an entry of its own.
var mayImport = map[string][]string{
	"platform": {},
	"hookio":   {},
	"rule":     {"platform"},
	"config":   {"platform", "rule"},
	"walk":     {"platform", "rule", "config"},
	"enforce":  {"platform", "hookio", "rule", "config", "walk"},
	"store":    {"platform", "rule", "config", "walk"},
	"install":  {"platform", "store"},

	"shell/core":       {"platform", "hookio"},
	"shell/sed":        {},
	"shell/inline":     {"hookio", "shell/core"},
	"shell/programs":   {"hookio", "shell/core", "shell/inline", "shell/sed"},
	"shell/bash":       {"hookio", "shell/core", "shell/programs"},
	"shell/powershell": {"hookio", "shell/core", "shell/programs"},
	"shell":            {"hookio", "shell/core", "shell/programs", "shell/bash", "shell/powershell"},
	"shell/tasks":      {"platform", "rule", "shell"},

	"engine/hook":     belowEngine,
	"engine/record":   with(belowEngine, "engine/hook"),
	"engine/deliver":  with(belowEngine, "engine/hook"),
	"engine/guard":    with(belowEngine, "engine/hook", "engine/record"),
	"engine/followup": with(belowEngine, "engine/hook", "engine/record"),
	"engine/oblige":   with(belowEngine, "engine/hook", "engine/record"),
	"engine/mod":      with(belowEngine, "engine/hook", "engine/guard", "engine/followup"),
	"engine": with(belowEngine,
		"engine/hook", "engine/record", "engine/deliver", "engine/guard", "engine/followup", "engine/oblige"),

	"command": with(belowEngine,
		"install", "engine", "engine/hook", "engine/deliver", "engine/record", "engine/oblige"),

	"adapters/internal": {"platform", "hookio", "store"},
	"adapters":          {"platform", "hookio", "store", "install", "adapters/internal"},
}

var belowEngine = []string{"platform", "hookio", "rule", "config", "walk", "shell", "shell/tasks", "enforce", "store"}

func with(parts []string, more ...string) []string { return slices.Concat(parts, more) }

// partOf returns the part of the layout that a package belongs to, or "".
func partOf(pkg string) string {
	path := strings.TrimPrefix(strings.TrimPrefix(pkg, "aireadme/"), "internal/") + "/"
	longest := ""
	for part := range mayImport {
		if strings.HasPrefix(path, part+"/") && len(part) > len(longest) {
			longest = part
		}
	}
	return longest
}

func TestImportsPointOneWay(t *testing.T) {
	for pkg, list := range imports(t) {
		if !strings.HasPrefix(pkg, "aireadme/") || pkg == "aireadme/cmd/aireadme" {
			continue
		}
		part := partOf(pkg)
		if part == "" {
			t.Errorf("%s has no place in the layout", pkg)
		}
		for _, imported := range list {
			if strings.HasPrefix(imported, "aireadme/") && !allowed(pkg, imported) {
				t.Errorf("%s imports %s", pkg, imported)
			}
		}
	}
}

func allowed(pkg, imported string) bool {
	from, to := partOf(pkg), partOf(imported)
	if from == "adapters" && to == "adapters" {
		// claudemod may build on claude: they are two ways into one host.
		return strings.HasPrefix(pkg, imported)
	}
	return from == to || slices.Contains(mayImport[from], to)
}
