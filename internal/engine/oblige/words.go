package oblige

import (
	"fmt"
	"slices"
	"strings"

	"aireadme/internal/engine/hook"
	"aireadme/internal/rule/keys"
)

// The moments at which obligations are let go, as the user is told of them.
const (
	committing = "the agent commits"
	pushing    = "the agent pushes"
	finishing  = "the agent ends its turn"
	// committedMeanwhile is for a commit that is known only by its time, and may be the user's.
	committedMeanwhile = "a commit was made while the agent worked,"
)

// actionAt names what is stopped at a moment.
func actionAt(moment string) string {
	if moment == pushing {
		return "push"
	}
	return "commit"
}

// howToDecline is empty unless a companion is missing.
func howToDecline(open []obligation) string {
	if !slices.ContainsFunc(open, func(o obligation) bool { return o.key == &keys.ChangesWith }) {
		return ""
	}
	return " If the other file needs no change, tell the user why and go on: that will not stop you again."
}

func pointsOf(open []obligation) []keys.Words {
	return hook.Points(open, func(o obligation) keys.Words { return o.words })
}

func list(open []obligation) string { return hook.Facts(pointsOf(open)) }

func noticeOf(open []obligation) string {
	opening := " notes what is now due. Go on with your work, since it need not be done at once."
	if !slices.ContainsFunc(open, func(o obligation) bool { return !o.warns }) {
		opening = " notes what a rule advises. Nothing will be stopped for it."
	}
	if howToDecline(open) != "" {
		opening += " If a file that should change along with yours needs no change, leave it, and tell the user why."
	}
	return hook.Speaker + opening + "\n" + list(open)
}

func unprovenWords(pattern string) string {
	return fmt.Sprintf("%s cannot tell whether `%s` passed, so it is still due. "+
		"Run it in the foreground, and let the end of its output show.", hook.Speaker, pattern)
}

// callVerdict stops a commit or a push. runsProgram says that the call may change files unforeseen.
func callVerdict(moment string, open []obligation, runsProgram bool) *hook.Verdict {
	action := actionAt(moment)
	outcome := hook.CommitStopped
	if moment == pushing {
		outcome = hook.PushStopped
	}
	next := "Next: see to that, then " + action + "."
	if slices.ContainsFunc(open, func(o obligation) bool { return o.key.IsStep }) {
		next += " Run a step in a call of its own, or join it to the " + action + " with `&&` and no pipe."
	}
	if runsProgram && slices.ContainsFunc(open, func(o obligation) bool { return !o.key.IsStep }) {
		next += " If a program makes the missing change, run it in a call of its own."
	}
	return &hook.Verdict{
		Force: hook.Delay, Outcome: outcome, Points: pointsOf(open), Acts: actsOf(open),
		Next: next + " If it cannot be done, tell the user." + howToDecline(open),
	}
}

func finishVerdict(open []obligation) *hook.Verdict {
	next := "Next: see to that, or tell the user why it stays undone. Then close with your full answer again."
	return &hook.Verdict{
		Force: hook.Continue, Outcome: hook.FinishStopped, Points: pointsOf(open), Acts: actsOf(open),
		Next: next + howToDecline(open),
	}
}

func skippedWords(moment string, open []obligation) string {
	if moment == committedMeanwhile {
		return hook.Speaker + ": a commit that was made while your command ran skipped a step.\n" + list(open) +
			"\nIf your command made it, see to that now. If not, it is the user's: leave it as it is."
	}
	return hook.Speaker + ": this " + actionAt(moment) + " skipped a step.\n" + list(open) +
		"\nRun it now, before anything else, and correct the commit if it fails."
}

// waiverWords is for the user.
func waiverWords(moment string, open []obligation) string {
	const few = 3
	var items []string
	for _, o := range open[:min(len(open), few)] {
		items = append(items, hook.Brief(o.words))
	}
	if len(open) > few {
		items = append(items, fmt.Sprintf("and %d more", len(open)-few))
	}
	return moment + " with something left undone: " + strings.Join(items, "; ") + "."
}
