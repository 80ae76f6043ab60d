package programs

import (
	"cmp"
	"slices"
	"strings"

	"aireadme/internal/hookio"
	"aireadme/internal/shell/core"
)

func git(c *call) {
	if len(c.operands) == 0 {
		return
	}
	c.within("", func() {
		for _, dir := range c.all("-C", "--work-tree") {
			c.files.Dir = cmp.Or(c.files.Abs(dir), c.files.Dir)
		}
		c.line.Current().SetDir(c.files.Dir)
		c.runAs(lookupGit(c.operands[0]), c.operands[0], c.operands[1:])
	})
}

// lookupGit is the table of git's commands.
func lookupGit(name string) program {
	switch name {
	case "mv":
		return program{op: writes, quiet: list("-n --dry-run"), run: transfer}
	case "rm":
		return program{op: deletes, quiet: list("-n --dry-run --cached"), run: gitRemove,
			flags: list("-f -q -r --force --quiet --ignore-unmatch --sparse")}
	case "checkout", "restore":
		return program{op: names, valued: list("-b -B -s --source"), run: gitRestore}
	case "apply":
		return program{op: names, valued: list("-p"), quiet: list("--check --stat --numstat --summary --cached"),
			byHand: true, run: gitApply}
	case "show", "diff", "log", "blame", "annotate", "cat-file":
		return program{op: names, valued: list("-n -S -G -L --grep --author --since --until"),
			outputs: list("--output"), run: gitShow}
	case "grep":
		return program{op: searches, skip: 1, valued: list("-e -A -B -C -m"), instead: list("-e"),
			quiet: list("-q -l -L -c --name-only --quiet --count --files-with-matches"), run: gitGrep}
	case "status", "ls-files", "ls-tree", "check-ignore":
		return program{op: names}
	case "rev-parse":
		return program{run: gitRevParse}
	case "add", "stage", "update-index":
		return program{op: names, run: gitAdd, quiet: list("-n --dry-run --assume-unchanged --no-assume-unchanged " +
			"--skip-worktree --no-skip-worktree --force-remove")}
	case "commit":
		return program{op: names, inputs: list("-F --file -t --template"), run: gitCommit,
			quiet:  list("--dry-run --short --porcelain -h"),
			valued: list("-m -C -c --message --author --date --fixup --squash --trailer --cleanup --reuse-message")}
	case "stash", "reset":
		return program{op: names, valued: list("-m --message"), run: gitBring}
	case "clean":
		return program{op: names, quiet: list("-n --dry-run"), run: unknownProgram}

	// The words of the remaining commands are branches and remotes, not paths.
	case "switch", "pull", "merge", "rebase", "cherry-pick", "revert", "clone", "worktree", "submodule", "bisect",
		"sparse-checkout", "read-tree", "checkout-index", "lfs":
		return program{valued: list("-c -C -m -X -s"), run: gitBring}
	case "push", "fetch", "branch", "tag", "remote", "config", "init", "reflog", "describe", "shortlog", "rev-list",
		"merge-base", "merge-tree", "name-rev", "for-each-ref", "show-ref", "show-branch", "symbolic-ref", "ls-remote",
		"diff-tree", "diff-index", "diff-files", "range-diff", "cherry", "whatchanged", "count-objects", "check-attr",
		"hash-object", "write-tree", "commit-tree", "update-ref", "notes", "verify-commit", "verify-tag", "fsck", "gc",
		"var", "help", "version":
		return program{} // they leave the working tree alone
	}
	return program{run: func(c *call) { c.line.MarkOpaque() }} // an alias, or a command that chooses what to write
}

// gitBring follows the commands that may put git's own content into the working tree.
func gitBring(c *call) {
	if isOneOf(c.name, "stash", "reset") {
		c.files.Record(hookio.Name, c.operands...)
	}
	verb := c.name + " " + at(c.operands, 0)
	onlyLooks := isOneOf(verb, "stash list", "stash show", "stash drop", "stash clear", "worktree list",
		"worktree prune", "submodule status", "bisect log", "sparse-checkout list", "lfs ls-files", "lfs status")
	newBranchHere := isOneOf(verb, "checkout ", "switch ") && c.has("-b", "-B", "-c", "-C")
	if !onlyLooks && !newBranchHere {
		c.line.MarkGitBrings()
	}
	if isOneOf(verb, "bisect run", "submodule foreach", "lfs track") || c.name == "rebase" && c.has("-x", "--exec") {
		c.line.MarkOpaque()
	}
}

func gitAdd(c *call) {
	c.files.Record(hookio.Name, c.operands...)
	staging := core.Staging{TrackedOnly: c.has("-u", "--update", "-p", "--patch"), Force: c.has("-f", "--force")}
	if len(c.operands) == 0 && (staging.TrackedOnly || c.has("-A", "--all")) {
		c.operands = []string{":/"}
	}
	if c.name == "update-index" {
		staging = core.Staging{TrackedOnly: !c.has("--add"), Force: true}
	}
	c.stage(staging)
}

func gitCommit(c *call) {
	c.files.Record(hookio.Name, c.operands...)
	commit := c.line.Current()
	commit.Commits, commit.Amends = true, c.has("--amend")
	if file := c.last("-F", "--file"); file != "" && file != "-" {
		commit.Input = c.files.Content(file).Text()
	}
	if c.has("-a", "--all") {
		c.operands = []string{":/"}
	}
	c.stage(core.Staging{TrackedOnly: true})
}

// stage records that the call stages the pathspecs which are its operands.
func (c *call) stage(s core.Staging) {
	s.Unknown = c.has("--pathspec-from-file")
	for _, spec := range c.operands {
		switch {
		case core.IsKnown(spec):
			s.Pathspecs = append(s.Pathspecs, spec)
		case strings.Trim(core.AsPattern(spec), "*./") == "":
			s.Unknown = true
		default:
			s.Pathspecs = append(s.Pathspecs, core.AsPattern(spec))
		}
	}
	if s.Pathspecs != nil || s.Unknown {
		s.Covers = c.selection(s.Pathspecs).covers
		c.line.Current().Stages = &s
	}
}

func gitRevParse(c *call) {
	if slices.Equal(c.args, []string{"--show-toplevel"}) {
		c.out = core.Printed(c.files.Repository() + "\n")
	}
}

func gitRemove(c *call) {
	if slices.ContainsFunc(c.operands, c.isPattern) {
		c.operands = c.selectedFiles(c.operands)
	}
	c.files.Record(hookio.Delete, c.operands...)
}

// gitRestore takes only another revision's content for a write. Going back to
// what is committed may change nothing, and is how a mistake is undone.
func gitRestore(c *call) {
	revisions, paths := c.revisionsAndPaths()
	if c.name == "restore" {
		revisions, paths = c.all("-s", "--source"), c.operands
	}
	otherRevision := len(revisions) > 0 && !isOneOf(revisions[0], "HEAD", "@")
	selectsMany := slices.ContainsFunc(paths, c.isPattern) || slices.ContainsFunc(paths, c.files.IsDir)
	switch {
	case c.has("-S", "--staged") && !c.has("-W", "--worktree"):
		c.files.Record(hookio.Name, paths...)
		return
	case otherRevision && selectsMany:
		c.files.Record(hookio.Write, c.selectedFiles(paths)...)
	case otherRevision || c.has("--ours", "--theirs") && !selectsMany:
		c.files.Record(hookio.Write, paths...)
	default:
		c.files.Record(hookio.Name, paths...)
	}
	gitBring(c)
}

// gitShow follows the commands that may show the lines of a file.
func gitShow(c *call) {
	op := hookio.Read
	summarises := c.name == "log" || c.name == "cat-file" && c.has("-e", "-t") || c.name != "blame" &&
		c.has("--stat", "--numstat", "--shortstat", "--name-only", "--name-status", "--quiet", "--no-patch", "-s",
			"--summary")
	if summarises && !c.has("-p", "-u", "--patch") {
		op = hookio.List
	}
	revisions, paths := c.revisionsAndPaths()
	paths, _ = c.splitPathspecs(paths)
	for _, object := range revisions {
		revision, path, _ := strings.Cut(object, ":") // as in HEAD:db/1.sql
		if path == "" || path[0] == '/' {
			continue
		}
		if !strings.HasPrefix(path, "./") && !strings.HasPrefix(path, "../") {
			path = c.files.Repository() + "/" + path
		}
		paths = append(paths, path)
		printsFile := c.name == "show" && len(c.args) == 1 || c.name == "cat-file" && op == hookio.Read
		if printsFile && isOneOf(revision, "", "HEAD", "@") {
			c.out.Committed = c.files.Abs(path)
		}
	}
	for _, path := range paths {
		if c.files.IsDir(path) {
			c.files.Record(min(op, hookio.Search), path)
		} else {
			c.files.Record(op, path)
		}
	}
}
