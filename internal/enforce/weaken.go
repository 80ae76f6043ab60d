package enforce

import (
	"cmp"
	"slices"

	"aireadme/internal/platform/diag"
	"aireadme/internal/rule"
	"aireadme/internal/rule/glob"
	"aireadme/internal/rule/keys"
	"aireadme/internal/walk/scan"
)

// Weakened returns a finding for each changed file through which less is enforced.
func (j Judge) Weakened(changes []Change) (found []Finding) {
	if j.Before == j.After {
		return nil
	}
	for _, c := range changes {
		if !c.Old.Exists && j.After.isRuleFile(c.Path) {
			place, _ := j.After.PlaceOf(c.Path)
			others := func(r *rule.Rule) bool { return r.File != c.Path }
			j.arrived = append(j.arrived, slices.DeleteFunc(slices.Clone(j.After.Over(place.Dir)), others)...)
		}
	}
	for _, c := range changes {
		lost := ""
		if j.Before.isConfig(c.Path) {
			lost = j.configLoss()
		} else if rule.IsMarkdown(c.Path) && c.Old.Exists {
			lost = j.ruleLoss(c)
		}
		if lost != "" && !j.takesBack(c) {
			found = append(found, weakening(c, lost))
		}
	}
	return found
}

func weakening(c Change, lost string) Finding {
	f := Finding{Detail: lost, Unknown: c.New.Unknown, Problem: diag.Problem{
		File: c.Path, Code: WeakenedRule, Warning: true,
		Message: "this change enforces less: " + lost, Cure: "restore it, unless that is meant",
	}}
	if c.New.Exists {
		f.Line = firstDifference(c.Old.Text, c.New.Text)
	}
	return f
}

// NeedsConsent reports whether the finding is a change that is known to enforce less.
func (f Finding) NeedsConsent() bool { return f.Code == WeakenedRule && !f.Unknown }

func weakeningWords(f Finding, t Telling) keys.Words {
	if !f.Unknown {
		return keys.Words{
			Problem: "to loosen what is enforced needs your consent",
			Fact:    "enforces less with this change: " + f.Detail + ". Only the user may decide that.",
			Mend:    "Put it back as it was.",
		}
	}
	advice := "This edit does not match its text exactly. Read it again, and quote it exactly."
	if t.ByCommand {
		advice = "What this command would leave in it cannot be known beforehand. Use your edit tool for it."
	}
	return keys.Words{
		Problem: "this change might loosen what is enforced",
		Fact:    "enforces something, which only the user may loosen.",
		Advice:  advice,
		Mend:    "Read it, and put back any setting that this call removed.",
	}
}

// ruleLoss says what is no longer enforced after a change to a Markdown file.
func (j Judge) ruleLoss(c Change) string {
	old := rule.Parse(c.Path, c.Old.Text)
	imports, _ := old.Imports()
	leadsOn := imports != nil || c.Old.Link || rule.IsMarkdown(rule.LinkTarget(c.Old.Text))
	if !leadsOn && !enforces(old) {
		return ""
	}
	var candidates []*rule.Rule
	place, ok := j.Before.PlaceOf(c.Path)
	if ok {
		candidates = j.Before.enforcingIn(place.Dir)
	} else {
		// It is no rule itself, so any rule may link to it or import it.
		candidates = j.Before.all()
	}
	isChanged := func(file string) bool { return file == c.Path || j.Before.finder.Resolve(file) == c.Path }
	for _, r := range candidates {
		sources := append([]string{r.File, r.Real}, r.Importers...)
		// A rule does not know the files between it and its importer, and this may be one.
		mayBeBetween := leadsOn && r.Importers != nil && !j.Before.has(r.Real) && !j.After.has(r.Real)
		if !r.Personal && (mayBeBetween || slices.ContainsFunc(sources, isChanged)) {
			if lost := j.lossOf(r); lost != "" {
				return lost
			}
		}
	}
	return ""
}

// all returns every enforcing rule, which takes a scan of the project.
func (p *Policy) all() []*rule.Rule {
	if p.everyRule != nil {
		return p.everyRule
	}
	p.everyRule = []*rule.Rule{}
	dirs := p.OverlaidRuleDirs()
	onDisk, _ := scan.Below(p.Project, p.Root).Rules()
	for _, r := range onDisk {
		dirs = append(dirs, r.Dir)
	}
	slices.Sort(dirs)
	for _, dir := range slices.Compact(dirs) {
		p.everyRule = append(p.everyRule, p.enforcingIn(dir)...)
	}
	return p.everyRule
}

// EnforcesAnything reports whether a guard is on, or any rule has an enforcing key.
func (p *Policy) EnforcesAnything() bool {
	return len(p.Config.Secrets) > 0 || p.Config.Stubs || len(p.Over(p.Root)) > 0 || len(p.all()) > 0
}

// lossOf says what an earlier rule enforced and no longer does. Nothing is lost if it only warned.
// Nor is it if its values are now in other blocks or files of its directory, or have moved with that.
func (j Judge) lossOf(was *rule.Rule) string {
	if was.Warns {
		return ""
	}
	heirs := slices.DeleteFunc(slices.Clone(j.After.Over(was.Dir)), func(r *rule.Rule) bool {
		return r.Dir != was.Dir || r.Personal != was.Personal
	})
	if j.Gone(was.Dir) {
		heirs = append(heirs, j.arrived...)
	}
	for group := range was.Enforced.Groups {
		if group[0].Key == &keys.Unless {
			continue
		}
		values := slices.Concat(group, was.Enforced.Of(&keys.Unless))
		lifted := keys.Lost(values, nil)
		lost := lifted
		for _, is := range heirs {
			// The rule that still has the value tells best what has become of it.
			switch its := cmp.Or(keys.Lost(values, is.Enforced), scopeLoss(was, is)); {
			case its == "" || lost == "":
				lost = ""
			case its != lifted && is.File == was.File:
				lost = its
			}
		}
		if lost != "" {
			return lost
		}
	}
	return ""
}

// scopeLoss says why a rule stops less than an earlier one with the same values did.
func scopeLoss(was, is *rule.Rule) string {
	wasFile, isFile := cmp.Or(was.Parent, was), cmp.Or(is.Parent, is)
	keeps := func(paths glob.Set) bool {
		return orAll(paths).Covers(orAll(was.Paths)) || orAll(paths).Covers(orAll(wasFile.Paths))
	}
	switch {
	case is.Warns:
		return "it only warns"
	case !keeps(is.Paths) || !keeps(isFile.Paths):
		return "its paths are narrowed"
	case was.Inherit && wasFile.Inherit && (!is.Inherit || !isFile.Inherit):
		return "it no longer reaches subdirectories"
	case !is.HoldsWhenever(was):
		return "its conditions are new or narrowed"
	}
	return ""
}

func orAll(paths glob.Set) glob.Set {
	if len(paths) == 0 {
		return glob.Set{"**"}
	}
	return paths
}
