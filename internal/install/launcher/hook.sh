# Written by "aireadme init", removed by "aireadme uninstall".
#
# Starts the copy of aireadme that npm, pip or go.mod pins for this project, or else
# the one on the PATH. Most hook entries read this file into their own shell:
#
#     set -- hook HOST [ROOT]; (. "./.aireadme/hook${0+.sh}")
#
# ${0+.sh} is ".sh" in sh and nothing in PowerShell, which then finds hook.ps1.
# With "find" in place of "hook", this file only sets $aireadme. With "look", it
# also builds nothing.

packages_in={{dir}}
venv={{venv}}
go_tool={{tool}}
notice={{notice}}

if [ "$OS" = Windows_NT ]; then
	system=win32 scripts=Scripts exe=.exe
elif [ -d /System/Library/CoreServices ]; then
	system=darwin scripts=bin exe=
else
	system=linux scripts=bin exe=
fi

use() {
	[ -f "$1" ] && [ -x "$1" ] && aireadme=$1
}

# Each system has a package of its own. Its place depends on the package manager.
use_npm() {
	for parent in aireadme/node_modules aireadme/.. .pnpm/node_modules; do
		x64=$1/node_modules/$parent/@aireadme/$system-x64/aireadme$exe
		arm64=$1/node_modules/$parent/@aireadme/$system-arm64/aireadme$exe
		if [ -x "$x64" ] && [ -x "$arm64" ]; then
			# A recent Linux tells without a process.
			read -r cpu 2>/dev/null </proc/sys/kernel/arch || cpu=$(uname -m)
			case $cpu in a*64) x64= ;; esac
		fi
		use "$x64" || use "$arm64" && return
	done
}

use_packages() {
	use_npm "$1" && return
	for name in "$venv" .venv venv; do
		use "$1/$name/$scripts/aireadme$exe" && return
	done
}

# Go's copy is built once, and again when go.mod has changed. The file that keeps it
# out of git shows when that was last tried, so a failing build is not repeated.
use_go() {
	[ -n "$go_tool" ] || return
	bin=$1/.aireadme/bin
	if [ "$2" != look ] && { [ ! -e "$bin/.gitignore" ] || [ "$1/$packages_in/go.mod" -nt "$bin/.gitignore" ]; }; then
		mkdir -p "$bin" && bin=$(cd "$bin" && pwd) || return
		go build -C "$1/$packages_in" -o "$bin/" "$go_tool" </dev/null >/dev/null 2>&1
		echo '*' >"$bin/.gitignore"
	fi
	use "$bin/aireadme$exe"
}

# A worktree without packages of its own uses those of the main checkout.
use_main_checkout() {
	[ -f "$1/.git" ] && read -r _ git_dir <"$1/.git" || return
	case $git_dir in ../*) git_dir=$1/$git_dir ;; esac
	use_packages "${git_dir%/.git/worktrees/*}/$packages_in"
}

# If the PATH leads to npm's command, the binary behind it starts without Node.js.
use_path() {
	on_path=$(command -v aireadme) || return
	case $on_path in
	*/node_modules/.bin/*) use_npm "${on_path%/node_modules/.bin/*}" ;;
	*) use_npm "${on_path%/*}/../lib" || use_npm "${on_path%/*}" || use "$on_path" ;;
	esac
}

# From a subdirectory, an entry runs this file by its path, which leads to the root.
project=${3:-.}
case $0 in *.aireadme/hook.sh) project=${0%.aireadme/hook.sh}. ;; esac

aireadme=
use_go "$project" "$1" || use_packages "$project/$packages_in" || use_main_checkout "$project" || use_path

if [ "$1" = hook ]; then
	[ -z "$aireadme" ] || exec "$aireadme" hook "$2"
	# Without aireadme, say how to get it when a conversation starts.
	case $(cat) in
	*'"compact"'*) ;;
	*'"hook_event_name":"SessionStart"'*) printf '%s\n' "$notice" ;;
	esac
fi
