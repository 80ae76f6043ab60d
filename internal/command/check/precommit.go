package check

import (
	"os"
	"slices"

	"aireadme/internal/platform/git"
	"aireadme/internal/walk"
)

// RunForPreCommit is Run as a hook of the pre-commit framework, which passes the
// files that it wants checked as o.Paths. The framework has three ways to choose them:
//
//   - With --from-ref, and before a push, it sets PRE_COMMIT_FROM_REF. What changed
//     since then is judged.
//   - Before a commit, it passes the staged files. What is staged is judged.
//   - With --all-files or --files, it passes any others. They are checked whole.
//
// A base in o.Since is kept, except for HEAD, which would make the check empty in CI.
func RunForPreCommit(finder *walk.Finder, project *walk.Project, o Options) (Result, error) {
	passed := map[string]bool{}
	for _, path := range o.Paths {
		passed[finder.Resolve(path)] = true
	}
	if o.Since == "" || o.Since == "HEAD" {
		o.Since = os.Getenv("PRE_COMMIT_FROM_REF")
	}
	o.Staged = o.Since == "" && areStaged(git.Repo{Root: project.Root}.ForCommitHook(), passed)
	if o.Since == "" && !o.Staged {
		return Run(finder, project, o)
	}

	// The framework passes neither deleted files nor links, so it cannot have meant to leave those out.
	o.Paths = nil
	result, err := Run(finder, project, o)
	result.Findings = slices.DeleteFunc(result.Findings, func(f Finding) bool {
		info, err := os.Lstat(f.File)
		return err == nil && info.Mode().IsRegular() && !passed[f.File] && f.target == "" && f.Level != Note
	})
	return result, err
}

// areStaged reports whether the next commit changes all the files. In a merge, the
// framework also passes those that had a conflict.
func areStaged(repo git.Repo, paths map[string]bool) bool {
	if repo.Commits().Merging() != nil {
		return true
	}
	head, _ := repo.Commits().MergeBase("HEAD")
	differences, _ := repo.Index().Staged(head) // if git fails, the files are checked whole
	staged := 0
	for _, d := range differences {
		if paths[d.Path] {
			staged++
		}
	}
	return staged == len(paths)
}
