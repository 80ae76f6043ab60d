package guard

import (
	"fmt"
	"slices"
	"strings"

	"aireadme/internal/enforce"
	"aireadme/internal/engine/hook"
	"aireadme/internal/engine/record"
	"aireadme/internal/hookio"
	"aireadme/internal/store/journal"
)

// This file acts on the breaches that have landed. It speaks with the force of the
// evidence: it orders a file mended only if the agent is certain to have changed it.

// report tells the model what is news to it.
func report(ctx *hook.Context, changes *record.Record, news record.News, reply *hook.Reply) {
	warnOfLanded(ctx, slices.Concat(news.Breaches, news.InCommit), reply)
	breaches, stubs := splitStubs(news.Breaches)
	breaches = keepOrTellUser(ctx, changes, breaches, reply)
	if len(breaches) > 0 && !reply.Refused() {
		reply.Tell(wordsOnLanded(ctx, breaches))
		logAll(ctx, journal.Reported, breaches, reply)
	}

	committed, committedStubs := splitStubs(news.InCommit)
	committed = slices.DeleteFunc(committed, func(b record.Breach) bool { return b.StoppedCommit && b.UserKnows })
	if len(committed) > 0 {
		reply.Tell(wordsOnCommitted(ctx, committed))
		logAll(ctx, journal.Reported, committed, reply)
		tellUser(ctx, "a commit that was made while the agent worked breaks an enforced rule", committed, reply)
	}
	isTold := func(b record.Breach) bool { return len(b.NewTo) == 0 }
	reportStubs(ctx, append(stubs, slices.DeleteFunc(committedStubs, isTold)...), reply)
}

// WithoutUndoing returns the effects less those that take back a change which broke a rule.
// The model was asked for that, and needs no rule to remove a file or to put it back.
func WithoutUndoing(effects hook.Effects, changes *record.Record) hook.Effects {
	effects.Touches = slices.DeleteFunc(slices.Clone(effects.Touches), func(touch hook.Touch) bool {
		removesOrRestores := touch.Op == hookio.Delete || (effects.GitBrings && touch.ByProgram)
		if !removesOrRestores && touch.From == "" {
			return false
		}
		return slices.ContainsFunc(changes.Own(), func(c *record.Change) bool {
			return c.Path == touch.Chain.Path && len(c.Blames) > 0 && (removesOrRestores || touch.From == c.EarlierCopy)
		})
	})
	return effects
}

// keepOrTellUser returns the breaches whose files are kept, so that a model may hear of
// them. Of the others only the user is told, since their content could be lost.
func keepOrTellUser(
	ctx *hook.Context, changes *record.Record, breaches []record.Breach, reply *hook.Reply,
) []record.Breach {
	safe, unsafe := changes.Copies.Keep(breaches)
	tellUser(ctx, "a file that cannot be copied has changed during a call, and the agent was not told", unsafe, reply)
	return safe
}

// stopCommit stops a commit that would hold a breach: for good if that is certain to be
// an agent's, and else once.
func stopCommit(ctx *hook.Context, effects hook.Effects, changes *record.Record, reply *hook.Reply) {
	for _, commit := range changes.Commits(effects) {
		breaches, _ := splitStubs(commit.Breaches())
		stopping := slices.DeleteFunc(slices.Clone(breaches), func(b record.Breach) bool {
			return !b.Certain && b.StoppedCommit && b.StoppedIn != ctx.MessageName()
		})
		if len(stopping) == 0 {
			tellUser(ctx, "the agent commits a change that breaks an enforced rule, and may be yours", breaches, reply)
			continue
		}
		safe, unsafe := changes.Copies.Keep(stopping)
		verdict := verdictOnCommit(ctx, safe, unsafe)
		for _, b := range stopping {
			// Only a sibling of this call is stopped too. If it comes again, that is the retry.
			b.StoppedIn = ""
			if !b.StoppedCommit {
				b.StoppedCommit, b.StoppedIn = true, ctx.MessageName()
			}
		}
		reply.Apply(verdict)
		return
	}
}

// Stop keeps the turn going, once for each breach, if the model has yet to hear of it or
// is certain to have caused it. Of any other that stands the user is told.
func Stop(ctx *hook.Context, changes *record.Record, news record.News, reply *hook.Reply) {
	if ctx.InSubagent() {
		return
	}
	if reply.CanContinue() {
		report(ctx, changes, record.News{InCommit: news.InCommit}, reply)
	}
	_, stubs := splitStubs(news.Breaches)
	breaches, _ := splitStubs(changes.Breaches.Standing(changes.Own()))
	breaches = slices.DeleteFunc(breaches, func(b record.Breach) bool {
		return b.UserKnows || b.Change.Committed || !changes.IsOwn(b)
	})
	var forModel []record.Breach
	if reply.CanContinue() {
		forModel = keepOrTellUser(ctx, changes, slices.DeleteFunc(slices.Clone(breaches), func(b record.Breach) bool {
			isNews := slices.ContainsFunc(news.Breaches, func(n record.Breach) bool { return n.ID == b.ID })
			return b.KeptTurnGoing || (!b.Certain && !isNews)
		}), reply)
		reportStubs(ctx, stubs, reply)
	}
	if len(forModel) > 0 && !reply.Apply(verdictOnFinish(ctx, forModel)) {
		forModel = nil
	}
	for _, b := range forModel {
		b.KeptTurnGoing = true
	}
	breaches = slices.DeleteFunc(breaches, func(b record.Breach) bool {
		return slices.ContainsFunc(forModel, func(told record.Breach) bool { return told.Blame == b.Blame })
	})
	tellUser(ctx, "a change made while the agent worked breaks an enforced rule, and still stands", breaches, reply)
}

// tellUser names some breaches to the user, unless that has been done.
func tellUser(ctx *hook.Context, opening string, breaches []record.Breach, reply *hook.Reply) {
	if len(breaches) == 0 {
		return
	}
	const few = 3
	var briefs []string
	for _, b := range breaches[:min(len(breaches), few)] {
		briefs = append(briefs, hook.Brief(wordsFor(ctx, b.Finding)))
	}
	notice := opening + ": " + strings.Join(briefs, "; ") + "."
	if len(breaches) > few {
		notice += fmt.Sprintf(` "aireadme check --since HEAD" lists %d more.`, len(breaches)-few)
	}
	reply.NotifyAlways(notice)
	logAll(ctx, journal.Warned, breaches, reply)
	for _, b := range breaches {
		b.UserKnows = true
	}
}

func isCertain(b record.Breach) bool { return b.Certain }

// splitStubs parts the breaches that can stop something from the stubs. Those that only warn are in neither.
func splitStubs(all []record.Breach) (breaches, stubs []record.Breach) {
	for _, b := range all {
		if b.Code == enforce.Stub {
			stubs = append(stubs, b)
		} else if !b.OnlyWarns() {
			breaches = append(breaches, b)
		}
	}
	return breaches, stubs
}

func actsOf(ctx *hook.Context, breaches []record.Breach) (acts []journal.Act) {
	for _, b := range breaches[:min(len(breaches), hook.MaxListed)] {
		acts = append(acts, actOf(ctx, b.Finding))
	}
	return acts
}

func logAll(ctx *hook.Context, verb journal.Verb, breaches []record.Breach, reply *hook.Reply) {
	for _, act := range actsOf(ctx, breaches) {
		act.Verb = verb
		reply.Log(act)
	}
}
