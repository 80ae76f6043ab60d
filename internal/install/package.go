package install

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"aireadme/internal/platform/files"
)

// A Package says where the launcher looks for a project's own copy of aireadme.
// It is zero for a project that needs no launcher.
type Package struct {
	// Dir leads from the root to the directory that holds node_modules, the
	// virtual environment or go.mod, with forward slashes.
	Dir string
	// Venv is the name of the virtual environment.
	Venv string
	// GoTool is the package that the launcher builds, if go.mod pins aireadme as a tool.
	GoTool string
	// Running says that the running binary is that copy.
	Running bool

	// notice is the reply that tells a teammate how to get the copy.
	notice string
}

const usualVenv = ".venv"

// npmScope is the folder of the npm packages that hold the binaries.
const npmScope = "@aireadme"

// goTool is the name by which a go.mod pins aireadme.
const goTool = "aireadme/cmd/aireadme"

// FindPackage returns the package that the running binary came in, for a user who
// works in dir. For any other binary it returns what the project's launcher was
// written for, so that a teammate's init keeps the team's entries.
func (s Site) FindPackage(dir string) Package {
	if s.rootIsHome() {
		return Package{}
	}
	if found := s.packageOfProgram(dir); found.Running {
		return found
	}
	// A worktree may have been set up with the copy of its main checkout.
	if repository := Repository(s.Root); filepath.Base(repository) == ".git" {
		main := s
		main.Root = files.Resolved(filepath.Dir(repository))
		if found := main.packageOfProgram(main.Root); found.Running {
			return found
		}
	}
	written := packageInLauncher(s.Root)
	if written.Dir == "" && s.FromNpm() {
		// npm puts a script for Node.js on the PATH, and the launcher goes round it.
		return Package{Dir: ".", Venv: usualVenv, notice: noticeReply("Install its npm package.")}
	}
	return written
}

// packageOfProgram returns the project's package that has the running binary, or nothing.
func (s Site) packageOfProgram(dir string) Package {
	p := Package{Venv: usualVenv, Running: true}
	goHome := s.nearest(dir, func(dir string) bool { return isGoTool() && mentionsUs(dir, "go.mod") })
	switch venv, hasVenv := files.Rel(s.Root, s.VirtualEnvironment()); {
	case s.FromNpm():
		p.Dir = s.npmHome(dir)
	case goHome != "":
		p.Dir, p.GoTool = goHome, goTool
	case hasVenv && venv != ".":
		p.Dir, p.Venv = path.Dir(venv), path.Base(venv)
	}
	if p.Dir == "" {
		return Package{}
	}
	command := s.installCommand(p)
	advice := "Run `" + command + "`"
	if p.Dir != "." {
		advice += " in " + p.Dir
	}
	if strings.HasPrefix(command, "pip ") {
		advice += ", with the virtual environment " + p.Venv
	}
	p.notice = noticeReply(advice + ".")
	return p
}

// noticeReply returns a reply that shows the user one line, and the model nothing.
func noticeReply(advice string) string {
	const state = "aireadme is not installed, so no rules are delivered or enforced. "
	return `{"systemMessage":` + jsonString(state+advice) + "}"
}

// isGoTool reports whether the running binary was built for another module, as "go tool" does.
func isGoTool() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && info.Main.Replace != nil
}

// nearest returns the first directory from dir up to the root that passes a test, as a path from the root, or "".
func (s Site) nearest(dir string, test func(dir string) bool) string {
	for above := range files.Upwards(files.Resolved(dir)) {
		if rel, ok := files.Rel(s.Root, above); ok && test(above) {
			return rel
		}
	}
	return ""
}

// FromNpm reports whether the running binary came in an npm package.
func (s Site) FromNpm() bool { return filepath.Base(filepath.Dir(filepath.Dir(s.Program))) == npmScope }

// npmHome returns the directory of the project whose node_modules has the running binary, or "".
func (s Site) npmHome(dir string) string {
	rel, ok := files.Rel(s.Root, s.Program)
	if ok {
		home, _, _ := strings.Cut("./"+rel, "/node_modules/")
		if files.Exists(filepath.Join(s.Root, home, "package.json")) && !strings.Contains(home, "/.yarn/") {
			return path.Clean(home)
		}
	}
	// A package manager may keep the files outside the project, and link to them.
	return s.nearest(dir, func(dir string) bool {
		pkg, installed := filepath.Dir(s.Program), files.Resolved(filepath.Join(dir, "node_modules", ByName))
		return files.Same(filepath.Join(filepath.Dir(installed), npmScope, filepath.Base(pkg)), pkg)
	})
}

// VirtualEnvironment returns the Python environment that holds the running binary, or "".
func (s Site) VirtualEnvironment() string {
	venv := filepath.Dir(filepath.Dir(s.Program))
	if !files.Exists(filepath.Join(venv, "pyvenv.cfg")) {
		return ""
	}
	return filepath.Join(files.Resolved(filepath.Dir(venv)), filepath.Base(venv))
}

// installCommand returns the command that installs a package, to be run in its directory.
func (s Site) installCommand(p Package) string {
	home := filepath.Join(s.Root, p.Dir)
	has := func(name string) bool { return files.Exists(filepath.Join(home, name)) }
	manager := func(lockfiles ...string) string { // each is named after its package manager
		if i := slices.IndexFunc(lockfiles, has); i >= 0 {
			return lockfiles[i][:strings.IndexAny(lockfiles[i], "-.")]
		}
		return ""
	}
	list, python := requirementsIn(home), manager("uv.lock", "poetry.lock", "pdm.lock")
	wheels, _ := fs.Glob(os.DirFS(home), "vendor/aireadme-*.whl") // the pattern is well formed
	seemsNpm := has("package.json") && !mentionsUs(home, "pyproject.toml") && list == ""
	switch {
	case p.GoTool != "":
		toRoot, _ := filepath.Rel(p.Dir, ".") // both are relative
		return "go build -o " + path.Join(filepath.ToSlash(toRoot), LauncherDir, "bin") + "/ " + goTool
	case p.Running && s.FromNpm(), !p.Running && seemsNpm:
		return cmp.Or(manager("pnpm-lock.yaml", "yarn.lock", "bun.lock", "bun.lockb"), "npm") + " install"
	case python == "uv":
		return "uv sync"
	case python != "":
		return python + " install"
	case list != "":
		return "pip install -r " + Quote(list)
	case wheels != nil: // with an index, pip could take a stranger's package of this name
		return "pip install --no-index --find-links vendor " + ByName
	}
	return "pip install " + ByName
}

// requirementsIn returns the name of the file in dir that lists aireadme for pip, or "".
func requirementsIn(dir string) string {
	names, _ := fs.Glob(os.DirFS(dir), "*requirements*.txt") // the pattern is well formed
	for _, name := range names {
		if mentionsUs(dir, name) {
			return name
		}
	}
	return ""
}

func mentionsUs(dir, name string) bool {
	text, _ := files.Read(filepath.Join(dir, name), 1<<20) // a missing file mentions nothing
	return strings.Contains(text, ByName)
}

// InstallCommand returns the command that installs the project's copy, to be run
// in any directory.
func (s Site) InstallCommand() string {
	home, command := filepath.Join(s.Root, s.Package.Dir), s.installCommand(s.Package)
	if strings.HasPrefix(command, "pip ") {
		python, scripts := ForShell("python3", "python"), ForShell("/bin/", "/Scripts/")
		venv := cmp.Or(s.Package.Venv, usualVenv)
		command = python + " -m venv " + Quote(venv) + "; " + Quote("./"+venv+scripts+"pip") + command[len("pip"):]
	}
	if files.Same(".", home) {
		return command
	}
	return "cd " + Quote(home) + "; " + command
}

// pathWithoutProject returns the PATH less the project's own directories, which
// commands such as npx and "uv run" add for as long as they run.
func (s Site) pathWithoutProject() string {
	dirs := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool {
		return filepath.Base(filepath.Dir(dir)) == "node_modules" ||
			files.Within(s.Root, files.Resolved(dir)) && !files.Within(s.Root, s.Home)
	})
	return strings.Join(dirs, string(filepath.ListSeparator))
}
