package tasks

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/pelletier/go-toml/v2"
	"github.com/tidwall/gjson"

	"aireadme/internal/platform/files"
	"aireadme/internal/shell"
)

// This file knows the programs that run scripts: how they are called, and where the scripts stand.

const maxFileBytes = 1 << 20

func program(words []string) string {
	name := filepath.Base(words[0])
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// verbAt returns the index of a runner's first word that is no option and no option's
// value. It returns 0 if there is none, or the program runs no scripts.
func verbAt(words []string) int {
	if !slices.Contains([]string{"npm", "pnpm", "yarn", "bun", "mise"}, program(words)) {
		return 0
	}
	for i := 1; i < len(words); i++ {
		switch word := words[i]; {
		case picksPackage(words, word) || slices.Contains([]string{"-C", "--dir", "--prefix", "--cwd"}, word):
			i++
		case !strings.HasPrefix(word, "-"):
			return i
		}
	}
	return 0
}

func managesPackages(verb string) bool {
	return slices.Contains([]string{
		"add", "i", "install", "remove", "rm", "uninstall", "up", "update", "upgrade", "use",
		"info", "list", "ls", "outdated", "search", "tasks", "view", "why",
	}, verb)
}

// withRun spells out the "run" that a runner lets its user leave out, or shorten.
func withRun(words []string) []string {
	i := verbAt(words)
	if i == 0 {
		return words
	}
	switch runner, verb := program(words), words[i]; {
	case verb == "run" || verb == "run-script" || (runner == "mise" && verb == "r"):
		return slices.Concat(words[:i], []string{"run"}, words[i+1:])
	case verb == "t" && runner != "mise":
		return slices.Concat(words[:i], []string{"run", "test"}, words[i+1:])
	case managesPackages(verb), runner == "npm" && verb != "test",
		runner == "bun" && (verb == "test" || verb == "build"):
		return words // the verb is the runner's own
	}
	return slices.Concat(words[:i], []string{"run"}, words[i:])
}

// scriptOf returns what the script does that a command runs, if it runs one. As the
// runners do, it looks in the command's directory and then in those above.
func scriptOf(command shell.Command) (script shell.Analysis) {
	words := withRun(command.Words)
	i := verbAt(words)
	if i == 0 || words[i] != "run" {
		return script
	}
	words = slices.Concat(words[:i], words[i+1:])
	if i = verbAt(words); i == 0 {
		return script
	}
	for dir := command.Dir; ; dir = filepath.Dir(dir) {
		var text string
		if program(words) == "mise" {
			text = miseTask(dir, words[i])
		} else {
			text = manifestIn(dir).Get("scripts." + gjson.Escape(words[i])).Str
		}
		if text != "" || dir == filepath.Dir(dir) || files.Exists(filepath.Join(dir, ".git")) {
			script, _ = shell.Analyze(text, dir) // what stands before a fault still runs
			return script
		}
	}
}

// packageOf returns the nearest directory at or above dir that has a package.json, or "".
func packageOf(dir string) string {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if files.Exists(filepath.Join(dir, "package.json")) {
			return dir
		}
	}
	return ""
}

func manifestIn(dir string) gjson.Result {
	text, _ := files.Read(filepath.Join(dir, "package.json"), maxFileBytes)
	return gjson.Parse(text)
}

// miseTask returns a task as one line of shell, with the tasks that it depends on.
func miseTask(dir, name string) string {
	var config struct{ Tasks map[string]any }
	for _, file := range []string{"mise.toml", ".mise.toml"} {
		text, _ := files.Read(filepath.Join(dir, file), maxFileBytes)
		_ = toml.Unmarshal([]byte(text), &config) // mise itself reports a broken file
	}
	run := config.Tasks[name]
	var lines []string
	if table, isTable := run.(map[string]any); isTable {
		run = table["run"]
		for _, other := range textsOf(table["depends"]) {
			lines = append(lines, "mise run "+other)
		}
	}
	// mise stops at the first line that fails.
	for _, text := range textsOf(run) {
		for line := range strings.Lines(strings.ReplaceAll(text, "\\\n", "")) {
			if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
				lines = append(lines, line)
			}
		}
	}
	return strings.Join(lines, " && ")
}

// textsOf returns the strings of a TOML value that is a string or a list.
func textsOf(value any) (texts []string) {
	list, _ := value.([]any)
	for _, item := range append(list, value) {
		if text, isText := item.(string); isText {
			texts = append(texts, text)
		}
	}
	return texts
}

// picksPackage reports whether a word of a command stands before the name of a workspace's package.
func picksPackage(words []string, word string) bool {
	switch program(words) {
	case "pnpm", "bun", "turbo":
		return word == "--filter" || word == "-F"
	case "npm":
		return word == "--workspace" || word == "-w"
	}
	return program(words) == "yarn" && word == "workspace"
}

// filtersOf returns the packages that a command is limited to.
func filtersOf(words []string) (filters []string) {
	for i, word := range words {
		switch option, value, isJoined := strings.Cut(word, "="); {
		case word == "--":
			return filters
		case !picksPackage(words, option):
		case isJoined:
			filters = append(filters, value)
		case i+1 < len(words):
			filters = append(filters, words[i+1])
		}
	}
	return filters
}

// selects reports whether a filter may select a package with one of these names. One that
// follows dependencies or git's history may select any.
func selects(filter string, names []string) bool {
	if strings.Contains(filter, "...") || strings.ContainsAny(filter, "[!\uFFFD") {
		return true
	}
	glob := strings.TrimPrefix(strings.Trim(filter, "{}/"), "./")
	return slices.ContainsFunc(names, func(name string) bool { return doublestar.MatchUnvalidated(glob, name) })
}
