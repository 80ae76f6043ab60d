package programs

import (
	"slices"
	"strings"

	"aireadme/internal/hookio"
	"aireadme/internal/shell/core"
)

// A tool is a program whose first argument is a verb, as in "npm test". A verb of
// two words is written with a colon.
type tool struct {
	onlyReads []string // with these verbs it leaves the working tree as it is
	launches  []string // with these it runs the command that follows, as npx does
	prepares  []string // with these it sets up an environment for the command after "--"
	chdir     []string // the options that choose the directory in which it works
}

func lookupTool(name string) tool {
	switch name {
	case "go":
		return tool{chdir: list("-C"), onlyReads: list("version env list doc vet help mod:graph mod:why mod:verify")}
	case "npm", "pnpm":
		return tool{launches: list("exec dlx"), chdir: list("-C --dir --prefix"),
			onlyReads: list("ls list ll view info show search outdated why explain root prefix whoami help -v " +
				"config:get")}
	case "yarn":
		return tool{launches: list("exec dlx"), chdir: list("--cwd"), onlyReads: list("list info why outdated -v")}
	case "bun":
		return tool{launches: list("x"), chdir: list("--cwd"), onlyReads: list("outdated why info -v pm:ls")}
	case "pip", "pip3":
		return tool{onlyReads: list("list show freeze check index help -V")}
	case "uv":
		return tool{launches: list("run"), chdir: list("--directory"),
			onlyReads: list("version:--short help pip:list pip:show pip:freeze pip:tree python:list tool:list")}
	case "poetry":
		return tool{launches: list("run"), chdir: list("-C --directory")}
	case "pipenv", "pipx", "pdm", "hatch", "pixi", "conda", "micromamba", "devbox", "volta":
		return tool{launches: list("run")}
	case "bundle", "asdf", "pyenv", "rbenv", "nodenv", "fnm":
		return tool{launches: list("exec")}
	case "op", "doppler", "infisical", "dotenvx", "aws-vault":
		return tool{prepares: list("run exec")}
	case "mise":
		return tool{prepares: list("exec x"), onlyReads: list("ls list current which where version doctor tasks:ls")}
	case "make":
		return tool{chdir: list("-C --directory")}
	case "cargo":
		return tool{onlyReads: list("version search help -V")}
	case "brew":
		return tool{onlyReads: list("list ls info search outdated deps doctor config --prefix services:list")}
	case "docker":
		return tool{onlyReads: list("ps logs images inspect version info stats top port history " +
			"compose:ps compose:logs compose:ls image:ls container:ls volume:ls network:ls")}
	case "kubectl":
		return tool{onlyReads: list("get describe logs top version explain events api-resources cluster-info " +
			"config:view config:current-context config:get-contexts rollout:status")}
	case "aireadme":
		return tool{onlyReads: list("show tree check doctor stats version help")}
	}
	return tool{}
}

// withVerbs follows a tool. Its bare words are not paths, even where a directory has the same name.
func withVerbs(c *call) {
	t, verb := lookupTool(c.name), at(c.args, 0)
	dashes := slices.Index(c.args, "--")
	for i, arg := range c.args {
		option, dir, isJoined := strings.Cut(arg, "=")
		if !isJoined {
			dir = at(c.args, i+1)
		}
		if slices.Contains(t.chdir, option) && (dashes < 0 || i < dashes) && c.files.IsDir(dir) {
			c.line.Current().SetDir(c.files.Abs(dir))
		}
	}
	switch command := slices.IndexFunc(c.args, func(arg string) bool { return isOneOf(arg, "-c", "--command") }); {
	case slices.Contains(t.launches, verb):
		c.runAs(lookup("npx"), "npx", c.args[1:])
	case slices.Contains(t.prepares, verb) && dashes > 0:
		c.runs(c.args[dashes+1:])
	case c.name == "nix" && command > 0:
		c.line.MarkOpaque()
		c.runs(c.args[command+1:])
	case c.name == "bun" && isOneOf(verb, "-e", "--eval", "-p"), c.name == "deno" && verb == "eval":
		c.runAs(lookup("node"), "node", append([]string{"-e"}, c.args[1:]...))
	case slices.Contains(t.onlyReads, verb) || slices.Contains(t.onlyReads, verb+":"+at(c.args, 1)):
		c.nameArguments(false)
	default:
		c.line.MarkOpaque()
		c.nameArguments(false)
		writeManifest(c)
	}
}

// writeManifest records that a package manager adds a dependency to the manifest in its directory, or
// removes one. With any but the plainest options it may write elsewhere, or nothing.
func writeManifest(c *call) {
	manifest, verbs := "", list("add remove")
	switch c.name {
	case "npm", "pnpm", "yarn", "bun":
		manifest, verbs = "package.json", list("add remove install i uninstall rm")
	case "uv", "poetry", "pdm":
		manifest = "pyproject.toml"
	case "cargo":
		manifest = "Cargo.toml"
	case "go":
		manifest, verbs = "go.mod", list("get")
	}
	plain := list("-D -d -E -S -u --dev --exact --save --save-dev --save-exact --silent --legacy-peer-deps")
	isOther := func(o option) bool { return !slices.Contains(plain, o.name) }
	if manifest != "" && len(c.operands) > 1 && slices.Contains(verbs, c.operands[0]) &&
		!slices.ContainsFunc(c.options, isOther) && c.files.Exists(manifest) {
		c.files.Write(manifest, core.UnknownStream())
	}
}

// forge follows gh and glab. Nearly all that they do happens on the server.
func forge(c *call) {
	remote := list("api auth browse cache ci gist issue label mr pr project release repo run search secret " +
		"status variable version workflow")
	switch noun, verb := at(c.operands, 0), at(c.operands, 1); {
	case noun == "co" || isOneOf(verb, "checkout", "co", "clone", "sync") || c.has("--checkout", "--clone"),
		isOneOf(verb, "merge", "close") && c.has("-d", "--delete-branch"): // it goes back to the default branch
		c.line.MarkGitBrings()
	case !slices.Contains(remote, noun) || isOneOf(verb, "download", "artifact"):
		c.line.MarkOpaque()
	}
	c.nameArguments(false)
}

// unknownProgram follows a program that may do anything.
func unknownProgram(c *call) {
	c.line.MarkOpaque()
	c.nameArguments(true)
}

// nameArguments records those of the arguments that may be paths. A word with no
// dot or slash in it counts only if bareWords is set, or behind an option such as -C.
func (c *call) nameArguments(bareWords bool) {
	for i, arg := range c.args {
		option := at(c.args, i-1)
		mayBePath := bareWords || strings.ContainsAny(arg, "./") ||
			isOneOf(option, "-C", "-f", "--dir", "--cwd", "--prefix")
		if strings.HasPrefix(arg, "-") || isAssignment(arg) {
			_, arg, _ = strings.Cut(arg, "=")
		}
		if mayBePath && !isOneOf(option, "--message", "--title", "--body") {
			c.files.Record(hookio.Name, arg)
		}
	}
}
