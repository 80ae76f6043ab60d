package check

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/enforce"
	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
	"aireadme/internal/platform/git"
	"aireadme/internal/rule/keys"
	"aireadme/internal/walk/scan"
)

// changes judges what changed from the base, by the base's rules and
// configuration as well as today's.
func (c *checker) changes() error {
	lists, err := c.differences()
	if err != nil {
		return err
	}
	verdict, err := c.judgeChanges(lists[0])
	if err != nil {
		return err
	}
	// In a merge, only what is new to every parent counts.
	for _, differences := range lists[1:] {
		other, err := c.judgeChanges(differences)
		if err != nil {
			return err
		}
		verdict.keepSharedWith(other)
	}

	c.keepLintOf(lists[0], verdict)
	changedDirs := map[string]bool{}
	for _, d := range lists[0] {
		addDirsAbove(changedDirs, d.Path)
	}
	c.warnOfUnfetched(c.unfetchedRules(func(dir string) bool { return changedDirs[dir] && c.bearsOn(dir) }))
	if !c.Staged {
		// Git passes over such a directory, and with it any new file there.
		unguarded := func(d *scan.Dir) bool { return d.Err == nil || !c.forbidsIn(d.Path) }
		c.warnOfUnreadable(slices.DeleteFunc(slices.Clone(c.tree.Dirs), unguarded))
	}
	for path, cause := range verdict.unreadable {
		if c.selects(path) {
			c.unreadable(path, cause)
		}
	}
	for _, change := range verdict.changes {
		if c.selects(change.Path) {
			c.Files++
		}
	}
	for _, f := range verdict.findings {
		if c.selects(f.File) {
			c.excuse(c.breach(f), f.Key, verdict.changes)
		}
	}
	return nil
}

// differences returns one list or, in a merge, one for each parent.
func (c *checker) differences() ([][]git.Difference, error) {
	repo := c.source.repo
	if c.Staged {
		return repo.Commits().ChangesSince(cmp.Or(c.Since, "HEAD"), repo.Index().Staged)
	}
	return repo.Commits().ChangesSince(c.Since, func(commit string) ([]git.Difference, error) {
		return repo.Since(commit, c.tree.Skips)
	})
}

// A verdict is the changes against one commit, and the findings about them.
type verdict struct {
	changeSet
	findings []enforce.Finding
}

func (c *checker) judgeChanges(differences []git.Difference) (verdict, error) {
	v := verdict{changeSet: newChangeSet()}
	// The files that may hold rules come first: they say which others matter.
	if err := v.load(differences, c.policy.MayHoldPolicy); err != nil {
		return v, err
	}
	judge := enforce.Judge{Before: c.policy.Without(v.changes), After: c.policy}
	judge.Gone = c.isGone
	isCode := func(path string) bool {
		return !c.policy.MayHoldPolicy(path) && (judge.Concerns(path, "") || judge.Obliges(path, ""))
	}
	if err := v.load(differences, isCode); err != nil {
		return v, err
	}
	open, err := owed(judge, v.changes, differences)
	if err != nil {
		return v, err
	}
	secrets, err := c.addedSecrets(differences)
	v.findings = slices.Concat(c.withoutUnshipped(judge.Changes(v.changes), judge.Before.Config.Base), open, secrets)
	return v, err
}

// isGone reports whether nothing is left of a directory.
func (c *checker) isGone(dir string) bool {
	if c.Staged {
		tracked, err := c.source.repo.Index().Tracked(dir)
		return err == nil && tracked == nil
	}
	return !files.Exists(dir) && !c.source.has(dir)
}

// keepSharedWith drops the findings that another verdict on the same files lacks.
func (v *verdict) keepSharedWith(other verdict) {
	type identity struct{ place, code, detail string }
	identityOf := func(f enforce.Finding) identity {
		if f.Mark == (enforce.Mark{}) {
			f.Line = 0 // a finding about a whole file stands where the file first differs from that parent
		}
		return identity{f.Place(f.File), f.Code, f.Detail}
	}
	shared := map[identity]bool{}
	for _, f := range other.findings {
		shared[identityOf(f)] = true
	}
	v.findings = slices.DeleteFunc(v.findings, func(f enforce.Finding) bool { return !shared[identityOf(f)] })
}

// keepLintOf drops the findings about rule files that the change did not cause. An error
// that was there before stays as a note, since it may leave something unenforced.
func (c *checker) keepLintOf(differences []git.Difference, v verdict) {
	touched := map[string]bool{}
	differing := map[string]bool{} // with the directories above them
	for _, d := range differences {
		touched[d.Path] = d.Old.Blob == "" || v.unreadable[d.Path] != ""
		addDirsAbove(differing, d.Path)
		differing[d.Path] = true
	}
	for _, change := range v.changes {
		touched[change.Path] = true
	}
	var kept []Finding
	for _, f := range c.Findings {
		if !touched[f.File] && !touched[c.finder.Resolve(f.File)] && !differing[f.target] {
			if f.Level != Error {
				continue
			}
			f.Level = Note
		}
		kept = append(kept, f)
	}
	c.Findings = kept
}

// excuse makes a warning of a finding about a whole file if a new comment
// allows it: in that file, or elsewhere with the file's path. A strict check
// still fails, as on all that the hook refuses.
func (c *checker) excuse(f *Finding, key *keys.Key, changes []enforce.Change) {
	if key == nil || key.BrokenByLine != nil {
		return
	}
	names := func(comment string) bool { return strings.Contains(comment+" ", " "+c.project.Rel(f.File)+" ") }
	for _, change := range changes {
		comments := change.Permits(f.Code)
		if comments != nil && (change.Path == f.File || slices.ContainsFunc(comments, names)) {
			f.Level, f.Warning = Warning, true
			f.Message += "; a new comment in " + c.project.Rel(change.Path) + " allows that"
			f.Cure = "make sure that it is meant"
			return
		}
	}
}

// withoutUnshipped drops the findings about protected files that only this branch
// has, as the hook does where `[guard] base` names a branch. That matters when the
// check looks back less far than the base, as in a commit hook. If git cannot
// tell, the findings stay.
func (c *checker) withoutUnshipped(findings []enforce.Finding, base string) []enforce.Finding {
	isProtected := func(f enforce.Finding) bool { return f.Key == &keys.Protect }
	if base == "" || !slices.ContainsFunc(findings, isProtected) {
		return findings
	}
	repo := c.source.repo
	shipped, baseErr := repo.Commits().MergeBase(base)
	since, sinceErr := repo.Commits().MergeBase(cmp.Or(c.Since, "HEAD"))
	common, _ := repo.Commits().CommonAncestor(shipped, since)
	if baseErr != nil || sinceErr != nil || common != shipped {
		return findings
	}
	objects := repo.Objects()
	defer objects.Close()
	return slices.DeleteFunc(findings, func(f enforce.Finding) bool {
		holder, _ := git.Around(filepath.Dir(f.File)) // a submodule has no such base
		return isProtected(f) && holder.Root == repo.Root &&
			!objects.FileIn(shipped, f.File, 0).IsFile && objects.Err == nil
	})
}

// addedSecrets finds the secrets that are new to git. One that only lies in the
// working tree is where it belongs.
func (c *checker) addedSecrets(differences []git.Difference) ([]enforce.Finding, error) {
	var findings []enforce.Finding
	for _, d := range differences {
		if d.Old.Blob != "" || !c.project.Config.IsSecret(c.project.Rel(d.Path)) {
			continue
		}
		tracked, err := d.Repo.Index().Tracked(d.Path)
		if err != nil {
			return nil, err
		}
		if slices.Contains(tracked, d.Path) {
			findings = append(findings, enforce.Finding{Problem: diag.Problem{
				File: d.Path, Code: AddedSecret, Warning: true,
				Message: "it was added to git, but [guard] secrets covers it",
				Cure:    `take it out with "git rm --cached", and replace the secret if it was pushed`,
			}})
		}
	}
	return findings, nil
}

// owed returns the findings of require and changes_with. The changes hold only the files under
// some rule, and changes_with may be met by any other, so those are read if something is missing.
func owed(judge enforce.Judge, changes []enforce.Change, differences []git.Difference) ([]enforce.Finding, error) {
	if len(judge.Owed(changes, pathsOf(changes))) == 0 {
		return nil, nil
	}
	all := newChangeSet()
	err := all.load(differences, func(string) bool { return true })
	return judge.Owed(changes, pathsOf(all.changes)), err
}

func pathsOf(changes []enforce.Change) []string {
	var paths []string
	for _, change := range changes {
		paths = append(paths, change.Path)
	}
	return paths
}
