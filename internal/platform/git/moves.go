package git

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Move takes HEAD from one commit to another. From is "" for the first commit.
type Move struct {
	From, To string
	At       time.Time // to the second
	// Commits says that it made a commit out of the working tree or the index. Any
	// other move brings what was committed before, as a checkout, merge or rebase does.
	Commits bool
}

// MovesSince asks git how HEAD has moved since a time at which it was at a commit, and
// returns the moves in order. It returns none if git has no record of that.
//
// HEAD may have come by the commit again since, so the first move away from it counts. Git
// dates moves to the second, so one in that very second may be from before: it counts in
// place of a later one only if the caller expects commits.
func (c Commits) MovesSince(commit string, then time.Time, expectsCommits bool) ([]Move, error) {
	const most = "--max-count=500"
	entries, err := c.repo.list("log", "--walk-reflogs", "-z", most, "--no-show-signature", "--date=unix",
		"--format=%H%n%P%n%gd%n%gs", "HEAD", "--")
	var moves []Move // the latest first
	since := 0
	for i, entry := range entries {
		var move Move
		if i+1 < len(entries) {
			move.From, _, _ = strings.Cut(entries[i+1], "\n")
		}
		fields := strings.SplitN(entry+"\n\n\n", "\n", 5) // commit, parents, a selector like HEAD@{1798895459}, message
		seconds, _ := strconv.ParseInt(strings.Trim(fields[2], "HEAD@{}"), 10, 64)
		move.To, move.At, move.Commits = fields[0], time.Unix(seconds, 0), isCommit(fields[3], fields[1] == move.From)
		if seconds < then.Unix() {
			break
		}
		moves = append(moves, move)
		if move.From == commit && (since == 0 || seconds > then.Unix() || expectsCommits) {
			since = len(moves)
		}
	}
	slices.Reverse(moves[:since])
	return moves[:since], err
}

// isCommit reads the message that a move has in the reflog. Other programs, such as
// jj, word theirs freely, and have made a commit if they put one on top of HEAD.
func isCommit(message string, isOneStepForward bool) bool {
	action, _, _ := strings.Cut(message, ":")
	command, kind, _ := strings.Cut(action, " ")
	switch command {
	case "commit":
		return kind != "(cherry-pick)" // which has no second parent to show what git has brought
	case "checkout", "reset", "pull", "merge", "rebase", "cherry-pick", "revert", "am", "clone", "initial":
		return false
	}
	return isOneStepForward
}

// Changed returns the files that differ between the two commits of a move.
func (c Commits) Changed(move Move) ([]Difference, error) {
	from, err := c.repo.orEmptyTree(move.From)
	if err != nil {
		return nil, err
	}
	return c.repo.diff("diff-tree", "-r", from, move.To)
}
