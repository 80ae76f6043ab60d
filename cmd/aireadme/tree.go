package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"aireadme/internal/command/explain"
	"aireadme/internal/platform/term"
	"aireadme/internal/walk/scan"
)

func treeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tree",
		Short: "Draw the map of the project's rules, with their cost",
		Long: `Draw every rule of the project with its kind, summary and scope. Beside each
directory stands what the first write there costs, the rules above it included,
less what the host loads by itself. It is a range where the files differ, and
marked "heavy" above 2,500 tokens.`,
		Example: `  aireadme tree
  aireadme tree --json`,
		Args: cobra.NoArgs,
		RunE: inProject(func(in invocation) error {
			host, err := in.costHost()
			if err != nil {
				return err
			}
			tree := scan.Project(in.project)
			m := explain.Survey(in.finder, tree, host)
			m.JudgeTexts()
			return in.report(m, func() {
				if len(m.Dirs) == 0 {
					printFirstSteps(in.out, tree, host)
				} else {
					printMap(in.out, m)
				}
				printProblems(in.out, m.Problems)
			})
		}),
	}
	cmd.Flags().Bool("json", false, "print JSON")
	addCostHostFlag(cmd)
	return cmd
}

func printMap(out *term.Printer, m explain.Map) {
	if m.Dirs[0].Path == "." {
		printBranch(out, "", "", "", m.Dirs)
	} else {
		out.Printf("%s\n", out.Paint(term.Bold, "./"))
		printBranches(out, "", "", m.Dirs)
	}
	rules, heavy, heaviest := 0, 0, ""
	orders, checked, wantsRepeat := 0, 0, false
	for _, d := range m.Dirs {
		rules += len(d.Rules)
		for _, r := range d.Rules {
			orders, checked, wantsRepeat = orders+r.Orders, checked+r.CheckedOrders, wantsRepeat || r.WantsRepeat
		}
		if d.Heavy {
			heavy++
		}
		if d.MaxTokens == m.MaxTokens && heaviest == "" {
			heaviest = d.Heaviest
		}
	}
	out.Printf("\n")
	out.Wrap("", term.Count(rules, "rule")+". "+describeMapCost(m))
	if m.Cut != nil {
		out.Wrap("", term.Count(heavy, "heavy folder")+". The costliest file is "+term.Safe(heaviest)+".")
		out.Wrap("", describeCut(m.Cut))
	}
	if orders > 0 {
		out.Wrap("", fmt.Sprintf(`Orders with a check beside them: %s of %s. "aireadme draft" helps to write checks.`,
			term.Number(checked), term.Number(orders)))
	}
	if wantsRepeat {
		out.Wrap("", "A long rule returns in a short form. Where that misses much, mark what matters most:")
		out.Wrap("  ", "<!-- repeat --> ... <!-- /repeat -->")
	}
}

// printBranches draws directories that all lie below the parent, which is
// empty or ends in a slash.
func printBranches(out *term.Printer, indent, parent string, dirs []*explain.Dir) {
	for len(dirs) > 0 {
		n := 1
		for n < len(dirs) && strings.HasPrefix(dirs[n].Path, dirs[0].Path+"/") {
			n++
		}
		if n < len(dirs) {
			printBranch(out, indent+"├─ ", indent+"│  ", parent, dirs[:n])
		} else {
			printBranch(out, indent+"└─ ", indent+"   ", parent, dirs)
		}
		dirs = dirs[n:]
	}
}

// printBranch draws the first directory, and the others below it.
func printBranch(out *term.Printer, joint, indent, parent string, dirs []*explain.Dir) {
	d, below := dirs[0], dirs[1:]
	const widest = 80
	width := min(cmp.Or(out.Width, widest), widest)
	cost := describeCost(out, d)
	head := joint + out.Paint(term.Bold, strings.TrimPrefix(d.Path, parent)+"/") + " "
	out.Printf("%s%s\n", term.Pad(head, width-term.Width(cost)), cost)

	stem, prefix := "  ", strings.TrimPrefix(d.Path+"/", "./")
	if len(below) > 0 {
		stem = "│ "
	}
	for _, r := range d.Rules {
		name, inside := strings.CutPrefix(r.Path, prefix)
		if !inside {
			name = "/" + name
		}
		r.Paths = abridged(r.Paths)
		for i, block := range r.Blocks {
			r.Blocks[i].Paths = abridged(block.Paths)
		}
		printRule(out, indent+stem, name, r)
	}
	printBranches(out, indent, prefix, below)
}

// abridged shortens a long list of globs, which show gives in full.
func abridged(globs []string) []string {
	const most = 3
	if len(globs) <= most {
		return globs
	}
	return []string{globs[0], fmt.Sprintf("%s and %d more", globs[1], len(globs)-2)}
}

func describeCost(out *term.Printer, d *explain.Dir) string {
	cost := term.Count(d.MaxTokens, "token")
	if d.MinTokens < d.MaxTokens {
		cost = term.Number(d.MinTokens) + " to " + cost
	}
	if d.Heavy {
		return out.Paint(term.Red, "heavy: "+cost)
	}
	return out.Paint(term.Dim, cost)
}
