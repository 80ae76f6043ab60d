package check

import (
	"fmt"
	"slices"
	"strings"

	"aireadme/internal/config"
	"aireadme/internal/platform/diag"
	"aireadme/internal/rule"
	"aireadme/internal/rule/keys"
)

// layout reports a block that works, but stands where it should not.
func (l *ruleLinter) layout() {
	block := l.rule
	if block.Content().Description == "" {
		l.warnAt(block.Line, diag.BadBlock, "this block follows no sentence, so it can give no reason",
			"put it below the paragraph or list item that it enforces")
	}
	firstLine, _, hasSeveral := strings.Cut(block.Content().Comment, "\n")
	if !hasSeveral {
		return
	}
	line := strings.Split(block.Parent.Content().Body, "\n")[block.Line-block.Parent.Content().BodyLine]
	if !strings.HasPrefix(strings.TrimSpace(line), strings.TrimSpace(firstLine)) {
		l.warnAt(block.Line, diag.BadBlock,
			"this block of several lines starts behind other text, where Prettier would rewrite it",
			"start it on a line of its own")
	}
}

// minVersion reports the first thing in the rules that an earlier release would pass over in
// silence, unless the configuration tells such a release that it is too old.
func (l *linter) minVersion(rules []*rule.Rule) {
	if l.project.Config.Requires(config.BlocksVersion) {
		return
	}
	for _, r := range rule.PartsOf(rules) {
		if line := lineOfNewSyntax(r); line > 0 {
			l.warn(r.Real, line, NoMinVersion,
				"a teammate whose aireadme is older than "+config.BlocksVersion+
					" would not get this, and would not be told",
				fmt.Sprintf("write min_version = %q at the top of %s", config.BlocksVersion, config.Name))
			return
		}
	}
}

func lineOfNewSyntax(r *rule.Rule) int {
	for _, v := range slices.Concat(r.Conditions, r.Enforced) {
		if v.Key.Holds != nil || v.Key == &keys.OnPrompt {
			return v.Line
		}
	}
	if field, _ := r.Content().Field("enforce"); r.Warns && field.Line > 0 {
		return field.Line
	}
	return r.Line
}

// warnOfUnknownBranch reports each rule about files whose if_branch cannot be tried.
func (c *checker) warnOfUnknownBranch() {
	rules, _ := c.tree.Rules()
	for _, r := range rule.PartsOf(rules) {
		own := r.AllConditions().Of(&keys.IfBranch)
		judgesFiles := r.Enforced.AboutLines() || r.Enforced.AboutChanges() || r.Enforced.Obliges()
		if len(own) > 0 && judgesFiles && c.bearsOn(r.Dir) && c.policy.Branch() == "" {
			c.warn(r.Real, own[0].Line, UnknownBranch, "no branch is checked out, so this rule was not tried",
				"check out a branch, or set BRANCH_NAME to the one that this commit is from")
		}
	}
}
