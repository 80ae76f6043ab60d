package git

import (
	"os"
	"strings"
)

// Branch returns the name of the branch that is checked out, or "" if there is none.
// A CI service checks out a bare commit, and says in a variable which branch that is from.
func (r Repo) Branch() string {
	ref, _ := r.line("symbolic-ref", "--quiet", "HEAD")
	if ref != "" {
		return strings.TrimPrefix(ref, "refs/heads/")
	}
	// The source of a pull request comes before the name of what is built, which is then a merge.
	for _, name := range []string{
		"GITHUB_HEAD_REF", "CI_MERGE_REQUEST_SOURCE_BRANCH_NAME", "SYSTEM_PULLREQUEST_SOURCEBRANCH", "CHANGE_BRANCH",
		"GITHUB_REF", "CI_COMMIT_BRANCH", "BUILD_SOURCEBRANCH", "BRANCH_NAME",
		"BUILDKITE_BRANCH", "CIRCLE_BRANCH", "BITBUCKET_BRANCH",
	} {
		branch := strings.TrimPrefix(os.Getenv(name), "refs/heads/")
		if branch != "" && !strings.HasPrefix(branch, "refs/") {
			return branch
		}
	}
	return ""
}
