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
	"aireadme/internal/platform/git"
	"aireadme/internal/platform/term"
	"aireadme/internal/store"
	"aireadme/internal/store/trust"
)

// checkPrograms looks for the binary as the registered hooks would: on the PATH, or by the launcher.
func (c *checker) checkPrograms(hosts []host) {
	// From a project's own copy, init writes entries that need no PATH.
	needsPath := slices.ContainsFunc(hosts, host.callsByName) ||
		!slices.ContainsFunc(hosts, host.isRegistered) && !c.Site.Package.Running
	usesLauncher := c.checkLauncher(hosts)
	if needsPath || !usesLauncher && !c.Site.Package.Running {
		c.checkBinary(needsPath)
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
		c.add(Note, "other-version", message, fix)
	}
}

func versionOf(program string) string {
	words := strings.Fields(install.Ask(program, "--version"))
	if len(words) == 0 {
		return "unknown"
	}
	return words[len(words)-1]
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
		fix := install.Edit(p.File)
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
	move := install.ForShell(
		"export AIREADME_STATE_DIR="+install.Quote(elsewhere),
		"$env:AIREADME_STATE_DIR = "+install.QuotePowerShell(elsewhere))
	dir, err := store.Dir()
	if err != nil {
		c.problem(code, err.Error(), move)
		return
	}
	name := "state directory " + c.Site.Short(dir)
	repair := install.ForShell("chmod -R u+rwX,go= "+install.Quote(dir), move)
	err = tryWriting(files.DeepestExisting(dir))
	folders, _ := os.ReadDir(dir)
	for _, folder := range folders {
		if err == nil && folder.IsDir() {
			err = tryWriting(filepath.Join(dir, folder.Name()))
		}
	}
	info, _ := os.Stat(dir) // it is made on first use
	switch {
	case errors.Is(err, fs.ErrPermission) && info != nil:
		c.problem(code, name+" is not writable"+consequence, repair)
	case err != nil:
		c.problem(code, name+" cannot be written ("+files.Cause(err)+")"+consequence, move)
	case info != nil && info.Mode()&0o002 != 0 && runtime.GOOS != "windows":
		c.add(Note, code, name+" is open to other users", repair)
	default:
		c.ok(code, name)
	}
}

// checkGit reports a git that cannot run in the project, as when another user owns it.
func (c *checker) checkGit() {
	repo, ok := git.Around(c.Site.Root)
	if !ok {
		return
	}
	_, err := repo.Index().Tracked(filepath.Join(c.Site.Root, config.Name))
	if err == nil {
		return
	}
	status, fix := Problem, "git status" // git's own error gives the cure
	switch {
	case strings.Contains(err.Error(), "not a git repository"):
		status = Note // as in any project without git
	case strings.Contains(err.Error(), "safe.directory"):
		fix = "git config --global --add safe.directory " + install.Quote(filepath.ToSlash(repo.Root))
	case strings.Contains(err.Error(), "xcode-select"), strings.Contains(err.Error(), "xcrun"):
		fix = "xcode-select --install"
	}
	c.add(status, "git", "git cannot run here, so what scripts write goes unseen: "+term.Safe(err.Error()), fix)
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

// checkLauncher checks the launcher's files, and reports whether an entry needs them.
func (c *checker) checkLauncher(hosts []host) bool {
	var users []install.Host
	var fix string
	for _, h := range hosts {
		i := slices.IndexFunc(h.registrations, install.Registration.UsesLauncher)
		if i >= 0 && (fix == "" || h.NeedsOneCommand) { // init for such a host writes all the launcher's files
			users, fix = append(users, h.Host), c.initCommand(h, h.registrations[i].Scope)
		}
	}
	if users != nil {
		c.launcherFindsUs = c.tryLauncher(c.Site.FindLauncher(users...), fix)
	}
	return users != nil
}

// tryLauncher finds out which binary the project's launcher starts. It reports
// whether that is the running one, and so safe to try.
func (c *checker) tryLauncher(launcher install.Registration, fix string) bool {
	launcher.Path = filepath.Join(c.Site.Root, install.LauncherDir)
	if !c.checkEntries(launcher, fix) {
		return false
	}
	if slices.ContainsFunc(launcher.Entries, isOlder) {
		c.add(Note, "older", "the launcher is of another release or was edited, and was not tried", fix)
		return false
	}
	found, err := c.Site.AskLauncher()
	switch {
	case err != nil && runtime.GOOS == "windows":
		c.problem("execution-policy", "PowerShell does not run the launcher: "+err.Error(), install.AllowScripts)
	case err != nil:
		c.problem("no-answer", "the launcher failed: "+err.Error(), c.Site.InstallCommand())
	case found == "" && c.Site.Package.GoTool != "" && !files.Exists(filepath.Join(launcher.Path, "bin")):
		c.add(Note, "not-installed", "the first event will build the project's copy", c.Site.InstallCommand())
	case found == "":
		c.problem("not-installed", "the project's copy is not installed, so the hooks do nothing",
			c.Site.InstallCommand())
	case files.Same(found, c.Site.Program):
		c.ok("binary", "version "+c.Version+", which the launcher finds at "+c.Site.Short(found))
		return true
	default:
		message := "the hooks start " + c.Site.Short(found) + ", which was not tried; ask its own doctor"
		c.add(Note, "other-copy", message, install.CommandName(found)+" doctor")
	}
	return false
}
