// Package git asks git about a working tree without letting the repository run
// anything. It uses plumbing only, which knows no external diff or textconv,
// and switches off the file system monitor, hooks, filters and lazy fetches.
// It never writes to the repository.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
)

// A Repo is one working tree.
type Repo struct {
	Root string
	// Timeout bounds each command. Zero means no bound.
	Timeout time.Duration

	settings  []string       // further "-c" arguments
	indexFile string         // "" for the working tree's own index
	speller   *files.Speller // nil unless git's names are to be spelled as the disk has them
}

// Around returns the innermost working tree that holds an absolute directory.
// It runs nothing.
func Around(dir string) (Repo, bool) {
	for above := range files.Upwards(dir) {
		if files.Exists(filepath.Join(above, ".git")) {
			return Repo{Root: above}, true
		}
	}
	return Repo{}, false
}

func (r Repo) command(ctx context.Context, args ...string) *exec.Cmd {
	safe := []string{"--literal-pathspecs", "-c", "core.fsmonitor=", "-c", "core.hooksPath=" + os.DevNull}
	cmd := exec.CommandContext(ctx, "git", slices.Concat(safe, r.settings, args)...)
	cmd.Dir, cmd.Env = r.Root, r.environ()
	cmd.WaitDelay = time.Second // a child of a git that was ended may hold its output open
	return cmd
}

func (r Repo) run(stdin string, args ...string) ([]byte, error) {
	ctx := context.Background()
	if r.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, r.Timeout)
		defer cancel()
	}
	cmd := r.command(ctx, args...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	if stdin != "" {
		cmd.Stdin = strings.NewReader(stdin)
	}
	out, err := cmd.Output()
	if err != nil {
		err = r.explain(ctx, args[0], err, stderr.String())
	}
	return out, err
}

// explain words the failure of one of git's commands.
func (r Repo) explain(ctx context.Context, command string, err error, stderr string) error {
	switch said := strings.Join(strings.Fields(stderr), " "); {
	case errors.Is(err, exec.ErrNotFound):
		return diag.WithHint(errors.New("git is not on the PATH"), "install git")
	case ctx.Err() != nil:
		return fmt.Errorf("git %s took over %s", command, r.Timeout)
	case said != "":
		return fmt.Errorf("git %s: %s", command, said)
	}
	return fmt.Errorf("git %s: %w", command, err)
}

// environ drops what points git at one repository, as a git hook's environment
// does: Root decides, and it may be a submodule. The ceiling keeps git from
// passing over a damaged .git to some repository above.
func (r Repo) environ() []string {
	dropped := []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_CONFIG"}
	// These change the meaning of paths, and git refuses most of them beside --literal-pathspecs.
	dropped = append(dropped, "GIT_ICASE_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS")
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(dropped, name)
	})
	if r.indexFile != "" {
		env = append(env, "GIT_INDEX_FILE="+r.indexFile)
	}
	return append(env, "GIT_CEILING_DIRECTORIES="+filepath.Dir(r.Root), "GIT_OPTIONAL_LOCKS=0",
		"GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none", "GIT_TERMINAL_PROMPT=0")
}

func (r Repo) line(args ...string) (string, error) {
	out, err := r.run("", args...)
	return strings.TrimSpace(string(out)), err
}

// list runs a command whose output is NUL-terminated items.
func (r Repo) list(args ...string) ([]string, error) {
	out, err := r.run("", args...)
	if len(out) == 0 {
		return nil, err
	}
	return strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00"), err
}

func (r Repo) abs(name string) string {
	return r.speller.Spell(filepath.Join(r.Root, filepath.FromSlash(name)))
}

// spelledAsOnDisk returns r with paths that are those of the disk as it is now. Git may
// have DB/1.sql for db/1.sql, or another Unicode form, where the disk accepts both.
func (r Repo) spelledAsOnDisk() Repo {
	if r.speller == nil && (files.UsuallyIgnoresCase || files.IgnoresCase(filepath.Join(r.Root, ".git"))) {
		r.speller = files.NewSpeller(r.Root)
	}
	return r
}

func (r Repo) ignoresCase() bool {
	setting, _ := r.line("config", "--bool", "core.ignoreCase")
	return setting == "true"
}

// IgnoredBelow returns the files and directories below an absolute one that git ignores and does
// not track. A directory that an ignore list names stands for all that it holds.
func (r Repo) IgnoredBelow(dir string) ([]string, error) {
	return r.paths("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory", "--", r.nameOf(dir))
}

// IsIgnored reports whether git ignores an absolute path and does not track it. The path need not exist.
func IsIgnored(path string, isDir bool) bool {
	parent := filepath.Dir(path)
	if isDir {
		path += string(filepath.Separator)
	}
	return len(IgnoredAround(parent, []string{path})) > 0
}

// IgnoredAround is [Repo.Ignored] for the repository around dir. Outside one, or if git fails, nothing is ignored.
func IgnoredAround(dir string, paths []string) []string {
	repo, inRepo := Around(dir)
	if !inRepo {
		return nil
	}
	repo.Timeout = 5 * time.Second
	ignored, _ := repo.Ignored(paths)
	return ignored
}

// Ignored returns those of some absolute paths that git ignores and does not track.
func (r Repo) Ignored(paths []string) ([]string, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	r.settings = append(r.settings, "--no-literal-pathspecs") // the command takes no globs, and refuses the option
	names := make([]string, len(paths))
	pathOf := map[string]string{}
	for i, path := range paths {
		names[i] = r.nameOf(path)
		pathOf[names[i]] = path
	}
	out, err := r.run(strings.Join(names, "\x00"), "check-ignore", "-z", "--stdin")
	exit, ok := errors.AsType[*exec.ExitError](err)
	if ok && exit.ExitCode() == 1 {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var ignored []string
	for name := range strings.SplitSeq(strings.TrimSuffix(string(out), "\x00"), "\x00") {
		ignored = append(ignored, pathOf[name])
	}
	return ignored, nil
}

// nameOf spells a path from the root, since git has its own idea of how the root is
// spelled. A final slash stays: it says that a path which is gone was a directory.
func (r Repo) nameOf(path string) string {
	rel, inRoot := files.Rel(r.Root, path)
	if !inRoot {
		return path
	}
	if os.IsPathSeparator(path[len(path)-1]) {
		rel += "/"
	}
	return "./" + rel
}

func (r Repo) paths(args ...string) ([]string, error) {
	r = r.spelledAsOnDisk()
	names, err := r.list(args...)
	for i, name := range names {
		names[i] = r.abs(name)
	}
	return names, err
}

// Unpushed returns the files of the latest commits on HEAD that no remote is known to have.
func (r Repo) Unpushed() ([]string, error) {
	return r.paths("log", "-z", "--format=", "--name-only", "--no-renames", "--no-show-signature", "--max-count=200",
		"HEAD", "--not", "--remotes", "--")
}

// HooksDir returns the directory from which git runs the user's hooks.
func (r Repo) HooksDir() string {
	// The last value is the one by which we turn hooks off.
	dirs, _ := r.list("config", "-z", "--type=path", "--get-all", "core.hooksPath")
	if len(dirs) < 2 {
		layout, _ := ReadLayout(r.Root)
		return filepath.Join(layout.CommonDir, "hooks")
	}
	return files.Abs(r.Root, dirs[len(dirs)-2])
}
