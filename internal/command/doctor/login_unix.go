//go:build unix

package doctor

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"aireadme/internal/install"
	"aireadme/internal/platform/files"
)

// desktopPath approximates the PATH of a program that is started from the desktop.
const desktopPath = "/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin"

// checkLoginPath looks for aireadme where an editor would. An editor takes its
// PATH from the user's login shell, not from the terminal in which doctor runs.
func (c *checker) checkLoginPath() {
	const code = "not-on-login-path"
	shell := os.Getenv("SHELL")
	if shell == "" {
		c.add(Note, code, "the PATH that an editor gets was not checked, since SHELL is not set", "")
		return
	}
	program, err := askLoginShell(shell)
	switch {
	case err != nil:
		message := "the PATH that an editor gets cannot be checked: " + shell + " failed as a login shell: "
		c.add(Note, code, message+err.Error(), "")
	case program == "":
		const message = "aireadme is not on the PATH of your login shell, which an editor uses, " +
			"so the hooks do nothing there; restart the editor after the fix"
		c.problem(code, message, c.addToLoginPath(shell))
	case files.Same(program, c.Site.Program) || versionOf(program) == c.Version:
		c.ok("login-path", "your login shell finds aireadme, so an editor will")
	default:
		message := "an editor would run version " + versionOf(program) + ", which your login shell finds at "
		c.add(Note, "other-version", message+c.Site.Short(program), c.addToLoginPath(shell))
	}
}

// askLoginShell starts the shell in the way that VS Code does, and returns the aireadme that it finds, or "".
func askLoginShell(shell string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	const label = "found:" // a profile may print anything
	cmd := exec.CommandContext(ctx, shell, "-i", "-l", "-c", `/bin/sh -c 'echo "`+label+`$(command -v aireadme)"'`)
	cmd.Dir = "/" // no tool that adapts the PATH to a project may take part
	cmd.Env = append(os.Environ(), "PATH="+desktopPath)
	cmd.WaitDelay = time.Second
	// In a session of its own, an interactive shell cannot take over the terminal.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	out, err := cmd.Output()
	_, rest, answered := strings.Cut(string(out), label)
	if !answered {
		return "", cmp.Or(err, errors.New("it gave no answer"))
	}
	program, _, _ := strings.Cut(rest, "\n")
	return program, nil
}

// addToLoginPath returns the command that extends the file which the shell reads when an editor starts it.
func (c *checker) addToLoginPath(shell string) string {
	profile := filepath.Join(c.Site.Home, ".profile")
	switch filepath.Base(shell) {
	case "zsh":
		profile = c.Site.InHome("ZDOTDIR", ".", ".zprofile").Path()
	case "fish":
		profile = c.Site.InHome("XDG_CONFIG_HOME", ".config", "fish/config.fish").Path()
	case "bash":
		for _, name := range []string{".bash_login", ".bash_profile"} { // the last has precedence
			if path := filepath.Join(c.Site.Home, name); files.Exists(path) {
				profile = path
			}
		}
	}
	return `printf '\n%s\n' ` + install.Quote(install.AddToPath(c.Site.Program)) + " >> " + install.Quote(profile)
}
