//go:build unix

package doctor

import (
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
	path, err := loginPath(shell)
	if err != nil {
		message := "the PATH that an editor gets cannot be checked: " + shell + " failed as a login shell: "
		c.add(Note, code, message+err.Error(), editCommand(c.profile(shell)))
		return
	}
	program := findIn(path, install.ByName)
	switch {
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

// loginPath starts the shell in the way that VS Code does, and returns its PATH.
func loginPath(shell string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	const printEnvironment = "echo; /usr/bin/env"
	args := []string{"-i", "-l", "-c", printEnvironment}
	if strings.HasSuffix(shell, "csh") {
		args = []string{"-ic", printEnvironment} // csh and tcsh take -l only as their sole option
	}
	cmd := exec.CommandContext(ctx, shell, args...)
	cmd.Dir = "/" // no tool that adapts the PATH to a project may take part
	cmd.Env = append(os.Environ(), "PATH="+desktopPath)
	cmd.WaitDelay = time.Second
	// In a session of its own, an interactive shell cannot take over the terminal.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	out, err := cmd.Output()
	const label = "\nPATH="
	at := strings.LastIndex(string(out), label)
	if at >= 0 {
		path, _, _ := strings.Cut(string(out[at+len(label):]), "\n")
		return path, nil
	}
	if err == nil {
		err = errors.New("it printed no PATH")
	}
	return "", err
}

// findIn returns the program of this name in a PATH, or "".
func findIn(path, name string) string {
	for _, dir := range filepath.SplitList(path) {
		program, err := exec.LookPath(filepath.Join(dir, name))
		if err == nil && filepath.IsAbs(dir) {
			return program
		}
	}
	return ""
}

func (c *checker) addToLoginPath(shell string) string {
	line := install.AddToPath(c.Site.Program)
	if strings.HasSuffix(shell, "csh") {
		line = "setenv PATH " + install.Quote(filepath.Dir(c.Site.Program)) + `:"$PATH"`
	}
	return `printf '\n%s\n' ` + install.Quote(line) + " >> " + install.Quote(c.profile(shell))
}

// profile returns the file that the shell reads when an editor starts it.
func (c *checker) profile(shell string) string {
	inHome := func(name string) string { return filepath.Join(c.Site.Home, name) }
	switch filepath.Base(shell) {
	case "zsh":
		return c.Site.InHome("ZDOTDIR", ".", ".zprofile").Path()
	case "fish":
		return c.Site.InHome("XDG_CONFIG_HOME", ".config", "fish/config.fish").Path()
	case "csh", "tcsh":
		if files.Exists(inHome(".tcshrc")) {
			return inHome(".tcshrc")
		}
		return inHome(".cshrc")
	case "bash":
		for _, name := range []string{".bash_profile", ".bash_login"} {
			if files.Exists(inHome(name)) {
				return inHome(name)
			}
		}
	}
	return inHome(".profile")
}
