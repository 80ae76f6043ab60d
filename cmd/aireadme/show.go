package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"aireadme/internal/command/explain"
	"aireadme/internal/platform/files"
	"aireadme/internal/platform/term"
	"aireadme/internal/rule"
)

func showCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show [PATH...]",
		Short: "Show what the agent is told at a path, why, and the cost",
		Long: `Show the rules that apply at a path, those that do not and why, and
the exact words that a first write there brings, less what the host loads by
itself. The path need not exist, and the default is the working directory.
Tokens are estimated, at four bytes each.`,
		Example: `  aireadme show src/order/Order.php
  aireadme show --summary migration/002_new.sql vendor
  aireadme show --json .`,
		RunE: inProject(func(in invocation) error {
			project := in.finder.WithUserRules().Project(in.project.Root)
			host, err := in.costHost()
			if err != nil {
				return err
			}
			if len(in.args) == 0 {
				in.args = []string{"."}
			}
			var explanations []explain.Explanation
			for _, path := range in.args {
				if !files.IsDir(path) && strings.HasSuffix(filepath.ToSlash(path), "/") {
					path += "new-file" // a path that does not exist is taken for a file
				}
				e := explain.Explain(in.finder, project, files.Abs(in.dir, path), host)
				if in.has("summary") {
					e.DropTexts()
				}
				explanations = append(explanations, e)
			}
			return in.report(map[string]any{"paths": explanations}, func() { printExplanations(in.out, explanations) })
		}),
	}
	cmd.Flags().Bool("json", false, "print JSON")
	cmd.Flags().Bool("summary", false, "list the rules without their text")
	addCostHostFlag(cmd)
	return cmd
}

func printExplanations(out *term.Printer, explanations []explain.Explanation) {
	var problems []explain.Problem
	for i, e := range explanations {
		if i > 0 {
			out.Printf("\n")
		}
		printExplanation(out, e)
		for _, p := range e.Problems {
			if !slices.Contains(problems, p) {
				problems = append(problems, p)
			}
		}
	}
	printProblems(out, problems)
}

func printExplanation(out *term.Printer, e explain.Explanation) {
	name := e.Path
	if e.Directory {
		name = strings.TrimSuffix(name, "/") + "/"
	}
	out.Hang(out.Paint(term.Bold, name)+": ", "  ", term.Plain, headline(e))
	if e.UnreadTokens > 0 {
		out.Wrap("  ", "If the agent has not read the file, the write costs "+term.Count(e.UnreadTokens, "token")+".")
	}
	if e.Dependency {
		out.Wrap("  ", "It lies in a dependency (rules.exclude), so reading it brings nothing.")
	}
	if e.Secret {
		out.Wrap("  ", "It is a secret (guard.secrets), so reading it is refused.")
	}
	if e.Protected {
		out.Wrap("  ", "It is protected: once it is committed, changing it is refused.")
	}
	for _, r := range e.Rules {
		printRule(out, "  ", r.Path, r)
	}
	if e.Cut != nil {
		out.Printf("\n")
		out.Wrap("", describeCut(e.Cut))
	}
	printPassedOver(out, e.PassedOver)
	printQuote(out, "At a first write, the model is told:", e.Text)
	for _, r := range e.Rules {
		if r.Repeat != nil {
			form := strings.NewReplacer("marked", "marked parts", "orders", "dos and don'ts").Replace(r.Repeat.Form)
			printQuote(out, fmt.Sprintf("Later in a long conversation, %s is repeated, but only its %s (%s):",
				term.Safe(r.Path), form, term.Count(r.Repeat.Tokens, "token")), r.Repeat.Text)
		}
	}
}

// printQuote prints a text under its title, unless it is empty.
func printQuote(out *term.Printer, title, text string) {
	if text == "" {
		return
	}
	out.Printf("\n")
	out.Wrap("", title)
	bar := out.Paint(term.Dim, "  │") + " "
	out.Hang(bar, bar, term.Plain, text)
}

// printPassedOver counts the rules for other paths where they would drown the rest.
func printPassedOver(out *term.Printer, skipped []explain.Skipped) {
	if len(skipped) == 0 {
		return
	}
	out.Printf("\nNot applied here:\n")
	const mostListed = 5
	listed := slices.DeleteFunc(slices.Clone(skipped), func(s explain.Skipped) bool { return s.Code == "paths" })
	elsewhere := len(skipped) - len(listed)
	if elsewhere <= mostListed {
		listed = skipped
	} else {
		out.Wrap("  ", term.Count(elsewhere, "rule")+" for other paths, which --json lists")
	}
	for _, s := range listed {
		out.Hang("  ", "      ", term.Plain, term.Safe(s.Path+": "+s.Reason))
	}
}

func headline(e explain.Explanation) string {
	if e.Outside {
		return "no rules, since it lies outside the project's working tree"
	}
	text := "no rules"
	if len(e.Rules) > 0 {
		text = fmt.Sprintf("%s, %s at a first write", term.Count(len(e.Rules), "rule"), term.Count(e.Tokens, "token"))
		text += inHost(e.HostTitle)
	}
	if !e.Exists {
		text += " (a new file)"
	}
	return text
}

// printRule prints a rule under a name, with each line after the indent.
func printRule(out *term.Printer, indent, name string, r explain.Rule) {
	style := term.Cyan
	switch r.Kind {
	case rule.Hard.String():
		style = term.Yellow
	case explain.Manual:
		style = term.Dim
	}
	below := indent + "     "
	head := indent + out.Paint(style, r.Kind) + " " + term.Safe(name)
	if r.Line > 0 {
		below, head = indent+"  ", indent+name
	}
	switch {
	case r.Untitled:
		out.Printf("%s\n", head)
	case term.Width(head+r.Summary)+2 <= out.Width || out.Width == 0:
		out.Printf("%s: %s\n", head, term.Safe(r.Summary))
	default:
		out.Printf("%s\n", head)
		out.Hang(below, below, term.Plain, r.Summary)
	}
	for _, detail := range ruleDetails(r) {
		out.Hang(below, below+"  ", term.Dim, term.Safe(detail))
	}
	for _, block := range r.Blocks {
		printRule(out, below, fmt.Sprint("line ", block.Line), block)
	}
}

func ruleDetails(r explain.Rule) []string {
	details := append([]string{r.Scope()}, r.Enforces...)
	add := func(label string, items []string) {
		if len(items) > 0 {
			details = append(details, label+" "+strings.Join(items, ", "))
		}
	}
	add("imported by", r.ImportedBy)
	add("the same as", r.Copies)
	details = append(details, describeWeight(r))
	return slices.DeleteFunc(details, func(detail string) bool { return detail == "" })
}

// describeWeight says what a rule costs. Only a size that could make a chain heavy is worth the words.
func describeWeight(r explain.Rule) string {
	var words []string
	isLong := r.Tokens > explain.HeavyTokens/5 && r.Kind != explain.Manual
	if isLong {
		words = append(words, term.Count(r.Tokens, "token")+" long")
	}
	switch {
	case r.Loaded:
		words = append(words, "loaded by the host")
	case r.TooLarge:
		words = append(words, "too large to be hard")
	case r.Kind == rule.Hard.String() && r.Cost > 0 && !r.Sent:
		words = append(words, "the agent is asked to read it")
	case isLong && r.Sent && r.Cost < r.Tokens:
		words = append(words, term.Number(r.Cost)+" sent")
	}
	if r.WantsRepeat {
		words = append(words, "wants <!-- repeat -->")
	}
	return strings.Join(words, ", ")
}

func printProblems(out *term.Printer, problems []explain.Problem) {
	if len(problems) > 0 {
		out.Printf("\n")
	}
	for _, p := range problems {
		out.Problem(p.File, p.Diag)
	}
}
