package programs

import (
	"strings"

	"aireadme/internal/hookio"
	"aireadme/internal/shell/core"
)

// The rows of the table are narrower with these.
const (
	names    = hookio.Name
	lists    = hookio.List
	searches = hookio.Search
	reads    = hookio.Read
	writes   = hookio.Write
	deletes  = hookio.Delete
)

// list returns the words of a text, as a table spells out its options.
func list(words string) []string { return strings.Split(words, " ") }

// lookup is the table of programs. To teach the analysis another one, add a
// case; the type program explains the fields. It is a switch because a map would
// be built at every start.
func lookup(name string) program {
	if strings.HasPrefix(name, "python") {
		name = "python"
	}
	switch name {
	// Programs that show content.
	case "cat":
		return program{op: reads, run: cat}
	case "head", "tail":
		return program{op: reads, valued: list("-n -c -s --lines --bytes --pid")}
	case "less", "more", "tac", "rev", "zcat", "bzcat", "xzcat", "zless", "comm", "view":
		return program{op: reads}
	case "bat", "batcat":
		return program{op: reads, valued: list("-l -r -H --language --line-range --style --theme")}
	case "nl", "fold", "fmt", "pr", "expand", "unexpand", "column", "strings":
		return program{op: reads, valued: list("-w -b")}
	case "od", "hexdump", "hd":
		return program{op: reads, valued: list("-A -j -N -t -n -s -e")}
	case "cut", "paste", "join":
		return program{op: reads, valued: list("-d -f -c -b -t -1 -2 --delimiter --fields")}
	case "base64", "base32", "basenc":
		return program{op: reads, valued: list("-w -b --wrap"), outputs: list("-o")}
	case "iconv":
		return program{op: reads, valued: list("-f -t"), outputs: list("-o --output")}
	case "sort", "shuf":
		return program{op: reads, valued: list("-k -t -S -T --key"), outputs: list("-o --output")}
	case "uniq", "xxd":
		return program{op: reads, run: inputThenOutput}
	case "diff", "sdiff", "diff3", "colordiff":
		return program{op: reads, valued: list("-U -C -I -x -L -W --label --exclude"), quiet: list("-q --brief")}
	case "jq":
		return program{op: reads, run: jq}
	case "yq":
		return program{op: reads, valued: list("-o -p -I"), byHand: true, run: yq}
	case "awk", "gawk", "mawk", "nawk":
		return program{op: reads, skip: 1, valued: list("-F -v -i -e"), inputs: list("-f"), instead: list("-f -e"),
			byHand: true, run: awk}
	case "sed", "gsed":
		return program{op: reads, valued: list("-e --expression"), attached: list("-i -I"), inputs: list("-f --file"),
			byHand: true, run: sedProgram}
	case "source", ".":
		return program{op: reads, ordered: true, run: source}

	// Programs that search.
	case "grep", "egrep", "fgrep", "zgrep", "ggrep":
		return program{op: searches, skip: 1, run: grep, inputs: list("-f --file"),
			instead: list("-e -f --regexp --file"),
			valued: list("-e -m -A -B -C -d -D --regexp --max-count --context --after-context " +
				"--before-context --include --exclude --exclude-dir --directories"),
			quiet: list("-q -l -L -c --quiet --silent --count --files-with-matches --files-without-match")}
	case "rg", "ag", "ack":
		return program{op: searches, skip: 1, run: grep, inputs: list("-f --file --ignore-file"),
			instead: list("-e -f --regexp --file --files"),
			valued: list("-e -g -t -T -m -A -B -C -j -M -r -d -E --regexp --glob --iglob --type --type-not " +
				"--type-add --max-count --max-depth --context --after-context --before-context " +
				"--replace --sort --color --max-columns --max-filesize"),
			quiet: list("-q -l -c --quiet --count --count-matches --files --files-with-matches --files-without-match")}

	// Programs that show names and metadata.
	case "ls", "eza", "exa":
		return program{op: lists, valued: list("-I -w --ignore")}
	case "tree":
		return program{op: lists, valued: list("-L -I -P --filelimit"), outputs: list("-o")}
	case "stat":
		return program{op: lists, valued: list("-c -f --format --printf")}
	case "du", "df":
		return program{op: lists, valued: list("-d -B -t --max-depth --exclude")}
	case "wc", "file", "cmp", "readlink", "realpath", "cksum", "sum", "md5", "md5sum",
		"b2sum", "sha1sum", "sha256sum", "sha512sum", "shasum":
		return program{op: lists, valued: list("-a")}
	case "find", "gfind":
		return program{run: find, hidesStatus: true}
	case "fd", "fdfind":
		return program{op: names, skip: 1, valued: list("-e -t -d -E --extension --type --max-depth --exclude"),
			flags: list("-0 -H -I -a -g -i -p -u --hidden --no-ignore")}

	// Programs that change files.
	case "rm", "unlink", "rmdir", "trash", "rimraf":
		return program{op: deletes, run: remove}
	case "cp", "mv", "ln", "link", "install":
		return program{op: writes, run: transfer, valued: list("-t -m -o -g --target-directory --mode --owner --group"),
			flags: list("-a -c -d -f -i -l -n -p -r -s -u -v -x -D -H -L -P -R -T -X --archive --force --recursive")}
	case "rsync":
		return program{op: writes, run: transfer, quiet: list("-n --dry-run"), flags: list("-a -v"),
			valued: list("-e -f --exclude --include --filter --exclude-from --include-from --files-from")}
	case "tee", "sponge":
		return program{op: writes, run: tee}
	case "touch":
		return program{op: writes, valued: list("-d -t -A --date"), inputs: list("-r --reference"), run: touch}
	case "chmod", "chown", "chgrp":
		return program{op: writes, run: chmod}
	case "mkdir":
		return program{op: writes, valued: list("-m --mode"), run: func(c *call) { c.files.MakeDir(c.operands...) }}
	case "truncate":
		return program{op: writes, valued: list("-s --size"), inputs: list("-r --reference")}
	case "dos2unix", "unix2dos":
		return program{op: writes, quiet: list("-i --info")}
	case "dd":
		return program{op: writes, run: dd}
	case "gzip", "gunzip", "bzip2", "bunzip2", "xz", "unxz":
		return program{op: names, quiet: list("-l -t --list --test"), run: compress}
	case "curl":
		return program{op: names, run: download, outputs: list("-o --output -D --dump-header -c --cookie-jar"),
			inputs: list("-d -T -K -b --data --data-binary --upload-file"),
			valued: list("-X -H -u -w -A -F -e -E -m -x -r -U --header --request --write-out --max-time --data-raw")}
	case "wget":
		return program{outputs: list("-O -o --output-document"), inputs: list("-P -i"), valued: list("-e -U -A -R -D"),
			run: download}
	case "apply_patch", "applypatch":
		return program{byHand: true, run: applyPatch}
	case "patch":
		return program{op: names, valued: list("-p -d -i -F -r -z --strip --directory --input"),
			outputs: list("-o --output"), quiet: list("--dry-run"), byHand: true, run: patchFiles}
	case "git":
		return program{op: names, valued: list("-C -c --git-dir --work-tree"), ordered: true, run: git}

	// Programs that run a command.
	case "sudo", "doas":
		return program{wraps: true, valued: list("-u -g -h -p -C -D -R -T --user --group --chdir"),
			quiet: list("-l -e"), run: env}
	case "env", "cross-env":
		return program{wraps: true, valued: list("-u -C -S --unset --chdir --split-string"), run: env}
	case "timeout", "gtimeout":
		return program{wraps: true, skip: 1, valued: list("-k -s --kill-after --signal")}
	case "command", "builtin":
		return program{wraps: true, quiet: list("-v -V")}
	case "exec", "nohup", "noglob", "nocorrect", "caffeinate", "unbuffer", "busybox", "chronic", "corepack", "winpty":
		return program{wraps: true, valued: list("-a")}
	case "nice", "ionice":
		return program{wraps: true, valued: list("-n -c --adjustment")}
	case "watch", "setsid":
		return program{wraps: true, hidesStatus: true, valued: list("-n --interval")}
	case "flock":
		return program{wraps: true, skip: 1, valued: list("-w -E --timeout --wait --conflict-exit-code"), run: flock}
	case "direnv": // as in "direnv exec DIR COMMAND"
		return program{wraps: true, skip: 2}
	case "taskset", "chrt":
		return program{wraps: true, skip: 1, quiet: list("-p --pid")}
	case "strace", "ltrace":
		return program{wraps: true, valued: list("-e -p -s -u -E -P"), outputs: list("-o")}
	case "xvfb-run":
		return program{wraps: true, valued: list("-n -s -w -f -e -p")}
	case "dotenv":
		return program{wraps: true, valued: list("-v"), inputs: list("-e -f")}
	case "su", "nix-shell":
		return program{valued: list("-c --command --run"), run: shellOption}
	case "stdbuf":
		return program{wraps: true, valued: list("-i -o -e")}
	case "time":
		return program{wraps: true, valued: list("-f --format"), outputs: list("-o --output")}
	case "xargs":
		return program{wraps: true, hidesStatus: true, run: xargs,
			valued: list("-I -J -n -L -P -s -d -E -a --max-args --max-procs --delimiter --arg-file")}
	case "rtk":
		return program{wraps: true, run: rtk}
	case "npx", "bunx", "pnpx", "uvx":
		return program{ordered: true, valued: list("-p -c -n --package --from --with --python --project"), run: launch}
	case "sh", "bash", "zsh", "dash", "ksh", "ash":
		return program{ordered: true, valued: list("-o -O --rcfile"), quiet: list("-n"), op: names, run: shell}
	case "pwsh", "powershell":
		return program{op: names, run: pwsh}
	case "cmd":
		return program{ordered: true, run: windowsCmd}
	case "eval", "trap":
		return program{ordered: true, hidesStatus: name == "trap", run: eval}

	// Programs that run a script in another language.
	case "perl", "ruby":
		return program{op: names, ordered: true, valued: list("-e -E"), attached: list("-i -I -M -m -r -F -C"),
			byHand: true, run: perl}
	case "python":
		return program{op: names, ordered: true, valued: list("-c -m -W -X"), byHand: true, run: interpreter}
	case "node", "tsx", "ts-node", "php", "osascript", "Rscript", "lua":
		return program{op: names, ordered: true, valued: list("-e -p -r --eval --print"), byHand: true,
			run: interpreter}

	// Programs whose bare words are verbs and targets, as in "npm test".
	case "npm", "pnpm", "yarn", "bun", "deno", "uv", "poetry", "pipenv", "pipx", "bundle", "mise", "go", "cargo",
		"make", "just", "docker", "kubectl", "pip", "pip3", "brew",
		"apt", "apt-get", "dotnet", "gradle", "mvn", "pdm", "hatch", "pixi", "conda", "micromamba", "devbox",
		"volta", "asdf", "pyenv", "rbenv", "nodenv", "fnm", "nix", "op", "doppler", "infisical", "aws-vault", "dotenvx",
		"aireadme":
		return program{op: names, run: withVerbs}
	case "gh", "glab":
		return program{op: names, valued: list("-R --repo"), run: forge}

	// Programs that change no file, and whose arguments may be paths.
	case "shellcheck", "staticcheck", "actionlint", "hadolint", "yamllint", "cloc", "tokei", "lsof", "fuser", "nm",
		"ldd", "otool", "objdump", "readelf", "zipinfo", "pdfinfo", "mdls", "getfacl", "lsattr":
		return program{op: names}
	case "gofmt", "goimports", "gofumpt", "shfmt":
		return program{op: names, flags: list("-d -e -l -s -i --diff --list")}

	// The shell's own, and programs that take no paths.
	case "cd", "pushd", "popd":
		return program{run: changeDir}
	case "echo":
		return program{run: echo}
	case "printf":
		return program{ordered: true, run: printf}
	case "pwd", "dirname", "basename", "mktemp":
		return program{run: printPath}
	case "set", "shift":
		return program{run: setArguments}
	case "unset", "read", "mapfile", "readarray", "getopts":
		return program{run: forgetVariables}
	case "exit", "return", "continue", "break":
		return program{run: leave}
	case ":", "true", "false", "sleep", "wait":
		return program{run: func(c *call) { c.out = core.Stream{} }}
	case "date", "uuidgen":
		return program{run: func(c *call) { c.out = core.Printed(core.UnknownName + "\n") }}
	case "test", "[", "tr", "expr", "which", "type", "whoami", "id", "uname", "hostname", "printenv", "ps", "pgrep",
		"pkill", "kill", "yes", "man", "ssh", "export", "umask", "ulimit", "whereis", "hash", "jobs", "disown",
		"killall", "pidof", "top", "free", "uptime", "nproc", "arch", "sw_vers", "getconf", "locale", "groups", "who",
		"netstat", "ss", "dig", "host", "nslookup", "ping", "cal", "bc", "clear", "tput", "tty", "pbcopy", "pbpaste":
		return program{}
	}
	return program{op: names, run: unknownProgram}
}
