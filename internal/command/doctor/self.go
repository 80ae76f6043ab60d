package doctor

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"aireadme/internal/config"
	"aireadme/internal/install"
	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
	"aireadme/internal/store"
	"aireadme/internal/store/trust"
)

// checkPrograms looks for the binary in each way that the hosts' entries do.
func (c *checker) checkPrograms(hosts []host) {
	needsPath := len(hosts) == 0 || slices.ContainsFunc(hosts, host.needsPath)
	if c.Site.Package.Running {
		// From here init writes entries that need no PATH, so only those that exist count.
		needsPath = slices.ContainsFunc(hosts, host.callsByName)
	}
	i := slices.IndexFunc(hosts, host.usesLauncher)
	if i >= 0 {
		c.launcherFindsUs = c.checkLauncher(hosts[i])
	}
	if needsPath || i < 0 && !c.Site.Package.Running {
		c.checkBinary(needsPath)
	}
	if needsPath && install.PathStartsNode() && !c.Site.Package.Running {
		const message = "the PATH leads to npm's command, so entries that call it by name start Node.js on each event"
		c.add(Note, "starts-node", message, c.command("init"))
	}
}

func (c *checker) checkBinary(needed bool) {
	fix := install.AddToPath(c.Site.Program)
	path, err := exec.LookPath(install.ByName)
	switch {
	case err != nil && needed:
		const message = "not on the PATH, so the hooks do nothing; put the fix in your shell's profile too"
		c.problem("not-on-path", message, fix)
	case err != nil:
		c.add(Note, "not-on-path", "not on the PATH; the hooks name it by its full path", fix)
	case files.Same(path, c.Site.Program) || versionOf(path) == c.Version:
		c.ok("binary", fmt.Sprintf("version %s, on the PATH at %s", c.Version, c.Site.Short(path)))
	default:
		message := fmt.Sprintf("this is version %s, but the PATH finds version %s at %s",
			c.Version, versionOf(path), c.Site.Short(path))
		c.problem("other-version", message, fix)
	}
}

func versionOf(program string) string {
	words := strings.Fields(install.Ask(program, "--version"))
	if len(words) == 0 {
		return "unknown"
	}
	return words[len(words)-1]
}

func (c *checker) checkEnvironment() {
	if c.TurnedOff {
		fix := forShell("unset AIREADME_DISABLE", "Remove-Item Env:AIREADME_DISABLE")
		c.problem("disabled", "disabled: AIREADME_DISABLE is set", fix)
	}
}

func (c *checker) checkConfiguration() {
	for _, p := range c.Project.Config.Problems {
		status := Problem
		if p.Warning {
			status = Note
		}
		message := p.Place(c.Site.Short(p.File)) + ": " + p.Message
		if p.Cure != "" {
			message += "; " + p.Cure
		}
		fix := editCommand(p.File)
		if p.Code == diag.OldVersion && c.Site.Package.Dir != "" {
			fix = c.Site.InstallCommand()
		}
		c.add(status, p.Code, message, fix)
	}
	if len(c.Project.Config.Problems) > 0 {
		return
	}
	var files []string
	for _, file := range []string{filepath.Join(c.Site.Root, config.Name), config.UserFile()} {
		if _, err := os.Stat(file); err == nil {
			files = append(files, c.Site.Short(file))
		}
	}
	if len(files) == 0 {
		files = []string{"the defaults"}
	}
	c.ok("configuration", "configuration: "+strings.Join(files, " over "))
}

func editCommand(file string) string {
	return forShell("${EDITOR:-vi} ", "notepad ") + install.Quote(file)
}

func (c *checker) checkTrust() {
	if c.Project.Config.Project.Empty() {
		return
	}
	const commands = "the commands in " + config.Name
	trusted, err := trust.Trusted(c.Project)
	switch {
	case err != nil:
		c.problem("untrusted", commands+" are off: "+err.Error(), c.command("trust"))
	case !trusted:
		const message = commands + " are off until you have read and trusted them as they now stand"
		c.problem("untrusted", message, c.command("trust"))
	default:
		c.ok("trust", commands+" are trusted")
	}
}

func (c *checker) checkStateDirectory() {
	const code, consequence = "state-directory", ", so no write is held and rules repeat"
	elsewhere := filepath.Join(c.Site.Home, ".aireadme")
	move := forShell(
		"export AIREADME_STATE_DIR="+install.Quote(elsewhere),
		"$env:AIREADME_STATE_DIR = "+install.QuotePowerShell(elsewhere))
	dir, err := store.Dir()
	if err != nil {
		c.problem(code, err.Error(), move)
		return
	}
	name := "state directory " + c.Site.Short(dir)
	existing := files.DeepestExisting(dir)
	info, err := os.Stat(existing)
	if err == nil {
		err = tryWriting(existing)
	}
	hasUnixModes := runtime.GOOS != "windows" && existing == dir && info != nil && info.IsDir()
	closed, exposed := false, false
	if hasUnixModes {
		closed, exposed = accessFaults(dir, info.Mode())
	}
	repair := "chmod -R u+rwX,go= " + install.Quote(dir)
	switch {
	case err != nil && hasUnixModes && info.Mode().Perm()&0o700 != 0o700:
		c.problem(code, name+" is not writable"+consequence, repair)
	case err == nil && closed:
		c.problem(code, name+" has a folder that is not writable"+consequence, repair)
	case err != nil:
		c.problem(code, name+" cannot be written ("+files.Cause(err)+")"+consequence, move)
	case exposed:
		c.problem(code, name+" is open to other users", repair)
	default:
		c.ok(code, name)
	}
}

// accessFaults reports whether the owner lacks access to one of the directory's folders, and
// whether others can change the directory or reach into such a folder.
func accessFaults(dir string, mode fs.FileMode) (closed, exposed bool) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if inner, err := entry.Info(); err == nil && entry.IsDir() {
			closed = closed || inner.Mode().Perm()&0o700 != 0o700
			exposed = exposed || mode&inner.Mode()&0o011 != 0
		}
	}
	return closed, exposed || mode&0o002 != 0
}

// tryWriting writes as much as a ledger takes, since a full disk still accepts an empty file.
func tryWriting(dir string) error {
	f, err := os.CreateTemp(dir, ".aireadme-doctor")
	if err != nil {
		return err
	}
	_, err = f.Write(make([]byte, 16<<10))
	return errors.Join(err, f.Close(), os.Remove(f.Name()))
}

func (h host) usesLauncher() bool {
	return slices.ContainsFunc(h.registrations, install.Registration.UsesLauncher)
}

// checkLauncher finds out which binary the project's launcher starts. It reports
// whether that is the running one, and so safe to try.
func (c *checker) checkLauncher(h host) bool {
	if !c.Site.LauncherIsCurrent() {
		i := slices.IndexFunc(h.registrations, install.Registration.UsesLauncher)
		c.problem("stale", "the launcher "+install.Packaged+".sh or .ps1 is missing, or differs from what init writes",
			c.initCommand(h, h.registrations[i].Scope))
		return false
	}
	found, err := c.Site.AskLauncher()
	switch {
	case err != nil && runtime.GOOS == "windows":
		c.problem("execution-policy", "PowerShell does not run the launcher: "+err.Error(), install.AllowScripts)
	case err != nil:
		c.problem("no-answer", "the launcher failed: "+err.Error(), c.Site.InstallCommand())
	case found == "":
		c.problem("not-installed", "the project's copy is not installed, so the hooks do nothing",
			c.Site.InstallCommand())
	case files.Same(found, c.Site.Program):
		c.ok("binary", "version "+c.Version+", which the launcher finds at "+c.Site.Short(found))
		return true
	default:
		message := "the hooks start " + c.Site.Short(found) + ", which was not tried; ask its own doctor"
		c.add(Note, "other-copy", message, forShell("", "& ")+install.Quote(found)+" doctor")
	}
	return false
}
