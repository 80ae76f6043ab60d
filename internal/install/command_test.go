package install

import "testing"

var hostX = Host{Name: "x"}

// These commands are committed in users' repositories, and Codex asks for
// approval again when one changes.
func TestCommandsStayAsTheyAre(t *testing.T) {
	for _, c := range []struct {
		name    string
		shell   Shell
		program string
		want    string
	}{
		{"sh", POSIX, ByName, `aireadme hook x; exit 0`},
		{"PowerShell", PowerShell, ByName, `aireadme hook x; exit 0`},
		{"both", AnyShell, ByName, `aireadme hook x; exit 0`},
		{"the project's copy", AnyShell, Packaged, `set -- hook x; (. "./.aireadme/hook${0+.sh}"); exit 0`},
		{"a plain path", AnyShell, `/opt/bin/aireadme`, `/opt/bin/aireadme hook x; exit 0`},
		{"Windows path", AnyShell, `C:\My Tools\aireadme.exe`, `C:/'My Tools/aireadme.exe' hook x; exit 0`},
		{"quotes", PowerShell, `C:\O'Neil’s\aireadme.exe`, `C:/'O'"'"'Neil'"’"'s/aireadme.exe' hook x; exit 0`},
		{"share", POSIX, `\\server\bin\aireadme.exe`, `//server/bin/aireadme.exe hook x; exit 0`},
		{"Unix path with a backslash", POSIX, `/a\c/aireadme`, `/'a\c/aireadme' hook x; exit 0`},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := hostX.Command(c.shell, c.program, Event{})
			if got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
			if !hostX.isOurs(got) || (Host{Name: "y"}).isOurs(got) {
				t.Error("not recognised as the command of x alone")
			}
			if program := hostX.programIn(got); CommandName(program) != CommandName(c.program) {
				t.Errorf("its program reads %q", program)
			}
		})
	}
}

func TestIsOurs(t *testing.T) {
	for command, want := range map[string]bool{
		`aireadme hook x`:                                                true,
		`  aireadme  hook x || true`:                                     true,
		`~/go/bin/aireadme hook x`:                                       true,
		`"C:\My Tools\aireadme.exe" hook x`:                              true,
		`command -v aireadme >/dev/null 2>&1 || exit 0; aireadme hook x`: true,
		`aireadme hook x --old`:                                          true,
		`npx aireadme hook x; exit 0`:                                    true,
		`if command -v aireadme >/dev/null; then aireadme hook x; else echo '{}'; fi; exit 0`: true,
		`test -x '/a b/aireadme' || exit 0; '/a b/aireadme' hook x; exit 0`:                   true,
		`cd -P .; root=$PWD; while [ "$root" ]; do root=${root%/*}; done; ` +
			`set -- hook x "${root:=.}"; (. "$root/.aireadme/hook.sh"); exit 0`: true,
		`/opt/aireadme-0.2.0 hook x; exit 0`: true,

		`command -v aireadme >/dev/null && aireadme hook x; ./lint.sh; exit 0`: false,
		`test -x './lint' && ./lint; aireadme hook x; exit 0`:                  false,
		`aireadme hook x; (. ./mine.sh); exit 0`:                               false,
		`/home/me/aireadme/wrapper hook x`:                                     false,
		`/home/me/aireadme-logged.sh hook x`:                                   false,
		`aireadme-logged hook x`:                                               false,
		`.aireadme/hooks/mine hook x`:                                          false,
		`/usr/bin/other hook x; exit 0`:                                        false,
		`export A=1; aireadme hook x; exit 0`:                                  false,
		`aireadme hook x; lint; exit 0`:                                        false,
		`exit 0; set -- hook x; (. "./.aireadme/hook${0+.sh}"); exit 0`:        false,
		`set -- hook x; (. "./.aireadme/hook${0+.sh}"); lint`:                  false,
		`aireadme hook x-mod`:                                                  false,
		`aireadme check`:                                                       false,
		`not-aireadme hook x`:                                                  false,
		`echo aireadme hook x`:                                                 false,
		`lint; aireadme hook x`:                                                false,
		`aireadme hook x | tee log`:                                            false,
	} {
		if got := hostX.isOurs(command); got != want {
			t.Errorf("isOurs(%q) = %v", command, got)
		}
	}
}

func TestTooOld(t *testing.T) {
	v := Version{From: "3.0.0", Needs: "3.0.56"}
	tooOld := map[string]bool{
		"": false, "2.18.0": false, "3.0.9": true, "3.0.55": true, "3.0.56": false, "3.0.100": false, "10.0.0": false,
	}
	for installed, want := range tooOld {
		if got := v.TooOld(installed); got != want {
			t.Errorf("TooOld(%q) = %v", installed, got)
		}
	}
}
