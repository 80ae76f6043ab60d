package main

import (
	"fmt"
	"strings"

	"aireadme/internal/command/adopt"
	"aireadme/internal/command/explain"
	"aireadme/internal/command/starter"
	"aireadme/internal/config"
	"aireadme/internal/install"
	"aireadme/internal/platform/term"
	"aireadme/internal/rule"
	"aireadme/internal/walk/scan"
)

// hostsAfterInit returns the hosts that this run of init registers, and those that are already.
func (s *setup) hostsAfterInit() []explain.Host {
	return explain.RegisteredWith(costHosts(), s.site.Root, s.hosts, s.scope)
}

// writeAdoption changes the configuration, and reports whether that worked.
func (s *setup) writeAdoption() bool {
	s.proposal = adopt.Propose(scan.Project(s.project), s.hostsAfterInit())
	plan, err := s.proposal.Plan(s.site, s.scope)
	return s.carryOut("Rules", plan, err, "nothing new to adopt")
}

// writeStarter writes the starter's rules and its guard, and reports whether that worked.
func (s *setup) writeStarter() bool {
	plan, err := install.Configure(s.site, s.scope, config.Name, starter.Configuration)
	if fault, unread := config.Unread(s.site.Root); unread {
		err = &install.Error{Path: fault.File, Line: fault.Line, Problem: fault.Message, Cure: fault.Cure}
	}
	if !s.carryOut("Secrets", plan, err, "already guarded") {
		return false
	}
	plan, err = install.Configure(s.site, s.scope, starter.File, starter.Rules)
	return s.carryOut("Starter rules", plan, err, starter.File+" is there, and is left as it is")
}

// adviseOnRules ends init with what the project's rules are, or could be.
func (s *setup) adviseOnRules() {
	if s.proposal != nil {
		verb := "Adopted"
		if s.dryRun {
			verb = "Would adopt"
		}
		s.note(verb + " " + describeTaken(s.proposal) + ".")
		printConsequences(s.out, s.proposal)
		return
	}
	tree, hard := scan.Project(s.project), s.project.Config.Rules.Hard
	rules, _ := tree.Rules()
	if printAdoption(s.out, tree, s.hostsAfterInit()) || len(rules) > 0 || s.has("starter") || len(hard) == 0 {
		return
	}
	s.note("There are no rules yet, so nothing is guarded. Next:\n" +
		"  aireadme init --starter   (guards git and .env)\n" +
		`  echo "Run the tests before you finish." > ` + install.Quote(hard[0]))
}

// printFirstSteps tells a project without rules how to get some.
func printFirstSteps(out *term.Printer, tree *scan.Tree, host explain.Host) {
	out.Wrap("", "This project has no rules yet.")
	hard := tree.Project.Config.Rules.Hard
	if !printAdoption(out, tree, []explain.Host{host}) && len(hard) > 0 {
		out.Wrap("hint: ", "write one in "+hard[0]+", beside the code that it governs")
	}
}

// printAdoption proposes to use the rules kept for other tools, and reports
// whether there are any.
func printAdoption(out *term.Printer, tree *scan.Tree, hosts []explain.Host) bool {
	p := adopt.Propose(tree, hosts)
	if p == nil {
		return false
	}
	out.Printf("\n")
	out.Wrap("", fmt.Sprintf("Found %s. To have them precede writes and come back when they fade, "+
		`run "aireadme init --adopt", which puts this in %s:`, describeTaken(p), config.Name))
	out.Printf("\n  [rules]\n")
	for _, list := range p.Lists() {
		out.Hang("  ", "    ", term.Plain, config.ListLine(list.Key, list.Names))
	}
	out.Printf("\n")
	printConsequences(out, p)
	return true
}

func describeTaken(p *adopt.Proposal) string {
	var taken []string
	for _, s := range p.Taken {
		taken = append(taken, s.Name+" ("+rule.Count(s.Rules)+")")
	}
	return strings.Join(taken, ", ")
}

// printConsequences says what a proposal leaves out, and what it costs.
func printConsequences(out *term.Printer, p *adopt.Proposal) {
	for _, s := range p.Left {
		out.Wrap("", s.Name+" is left out, since it only repeats "+s.Repeats+".")
	}
	if len(p.Softened) > 0 {
		out.Wrap("", "These are soft, since a first write would not fit in one reply with them. "+
			"The agent is reminded to read them:")
	}
	for _, o := range p.Softened {
		out.Printf("  %s (%s)\n", term.Safe(o.Path), term.Count(o.Tokens, "token"))
	}
	for i, m := range p.Maps {
		out.Wrap("", describeMapCost(m))
		if i == 0 && m.Cut != nil {
			out.Wrap("", describeCut(m.Cut))
		}
	}
}
