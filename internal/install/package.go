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
	found, ok := s.packageOfProgram(dir)
	if ok {
		return found
	}
	// A worktree may have been set up with the copy of its main checkout.
	repository := Repository(s.Root)
	if filepath.Base(repository) == ".git" {
		main := s
		main.Root = files.Resolved(filepath.Dir(repository))
		found, ok = main.packageOfProgram(main.Root)
		if ok {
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

func (s Site) packageOfProgram(dir string) (Package, bool) {
	home, ok := s.npmHome(dir)
	if ok {
		return runningPackage(home, usualVenv, s.npmInstall(home)), true
	}
	home, ok = s.nearest(dir, func(dir string) bool { return isGoTool() && mentionsUs(dir, "go.mod") })
	if ok {
		found := runningPackage(home, usualVenv, goBuild(home))
		found.GoTool = goTool
		return found, true
	}
	venv := s.VirtualEnvironment()
	if venv != "" {
		rel, ok := files.Rel(s.Root, venv)
		if ok && rel != "." {
			home := path.Dir(rel)
			return runningPackage(home, path.Base(rel), s.pythonInstall(home)), true
		}
	}
	return Package{}, false
}

func runningPackage(home, venv, install string) Package {
	advice := "Run `" + install + "`"
	if home != "." {
		advice += " in " + home
	}
	if strings.HasPrefix(install, "pip ") {
		advice += ", with the virtual environment " + venv
	}
	return Package{Dir: home, Venv: venv, Running: true, notice: noticeReply(advice + ".")}
}

// noticeReply returns a reply that shows the user one line, and the model nothing.
func noticeReply(advice string) string {
	const state = "aireadme is not installed, so no rules are delivered or enforced. "
	return `{"systemMessage":` + jsonString(state+advice) + "}"
}

// goBuild returns the command that builds the copy which go.mod pins, to be run beside that file.
func goBuild(home string) string {
	toRoot, _ := filepath.Rel(home, ".") // both are relative
	return "go build -o " + path.Join(filepath.ToSlash(toRoot), path.Dir(Packaged), "bin") + "/ " + goTool
}

// isGoTool reports whether the running binary was built for another module, as "go tool" does.
func isGoTool() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && info.Main.Replace != nil
}

// nearest returns the first directory from dir up to the root that passes a test, as a path from the root.
func (s Site) nearest(dir string, test func(dir string) bool) (string, bool) {
	for above := range files.Upwards(files.Resolved(dir)) {
		if rel, ok := files.Rel(s.Root, above); ok && test(above) {
			return rel, true
		}
	}
	return "", false
}

// FromNpm reports whether the running binary came in an npm package.
func (s Site) FromNpm() bool { return filepath.Base(filepath.Dir(filepath.Dir(s.Program))) == npmScope }

// npmHome returns the directory of the project whose node_modules has the running binary.
func (s Site) npmHome(dir string) (string, bool) {
	if !s.FromNpm() {
		return "", false
	}
	rel, ok := files.Rel(s.Root, s.Program)
	if ok {
		home, _, _ := strings.Cut("./"+rel, "/node_modules/")
		if files.Exists(filepath.Join(s.Root, home, "package.json")) && !strings.Contains(home, "/.yarn/") {
			return path.Clean(home), true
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

// managerIn returns the package manager of the first of these lock files that a directory has, or "".
func (s Site) managerIn(home string, lockfiles ...string) string {
	for _, name := range lockfiles {
		if files.Exists(filepath.Join(s.Root, home, name)) {
			return name[:strings.IndexAny(name, "-.")]
		}
	}
	return ""
}

func (s Site) npmInstall(home string) string {
	return cmp.Or(s.managerIn(home, "pnpm-lock.yaml", "yarn.lock", "bun.lock", "bun.lockb"), "npm") + " install"
}

func (s Site) pythonInstall(home string) string {
	manager := s.managerIn(home, "uv.lock", "poetry.lock", "pdm.lock")
	list := requirementsIn(filepath.Join(s.Root, home))
	switch {
	case manager == "uv":
		return "uv sync"
	case manager != "":
		return manager + " install"
	case list != "":
		return "pip install -r " + Quote(list)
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
	home := filepath.Join(s.Root, s.Package.Dir)
	command := s.pythonInstall(s.Package.Dir)
	if files.Exists(filepath.Join(home, "package.json")) && !mentionsUs(home, "pyproject.toml") &&
		requirementsIn(home) == "" {
		command = s.npmInstall(s.Package.Dir)
	}
	if s.Package.GoTool != "" {
		command = goBuild(s.Package.Dir)
	}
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
