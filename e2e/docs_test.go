package e2e

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"aireadme/e2e/internal/rig"
)

// TestHostsPage keeps the manual from claiming more than the scenarios show.
func TestHostsPage(t *testing.T) { expectTable(t, "../docs/hosts.md", summary(t)) }

func TestConformanceTable(t *testing.T) { expectTable(t, "README.md", abilities(t)) }

// expectTable compares what stands between a page's two comments. UPDATE_DOCS=1 rewrites it.
func expectTable(t *testing.T, path, table string) {
	page := readFile(t, path)
	before, rest, _ := strings.Cut(page, "<!-- abilities -->\n")
	_, after, found := strings.Cut(rest, "<!-- /abilities -->\n")
	if !found {
		t.Fatalf("%s lacks the comments around its table of abilities", path)
	}
	want := before + "<!-- abilities -->\n" + table + "<!-- /abilities -->\n" + after
	if os.Getenv("UPDATE_DOCS") != "" {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if page != want {
		diff := udiff.Unified(path, "table_test.go", page, want)
		t.Errorf("%s\nhint: run \"UPDATE_DOCS=1 go test ./e2e\"", diff)
	}
}

func row(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

func heading(cells ...string) string {
	return row(cells...) + strings.Repeat("|---", len(cells)) + "|\n"
}

// summaryColumns puts some scenarios in a user's words. The words under nil are
// for a host that has the ability in full.
var summaryColumns = []struct {
	scenario, title string
	words           map[*level]string
}{
	{"hold", "A rule arrives", map[*level]string{nil: "before the write", afterWrite: "after the write"}},
	{"forbid", "A forbidden line", map[*level]string{nil: "is refused", undo: "lands; the agent is told to undo it"}},
	{"secrets", "Reading a secret", map[*level]string{nil: "is refused", endsTask: "ends the task"}},
	{"before-commit", "A commit waits for its linter", map[*level]string{
		nil: "to pass", makeUp: "no; the agent is told afterwards",
	}},
	{"ask", "You give consent", map[*level]string{
		nil: "in a prompt", inWords: "by typing `allow once`", refused: "by doing it yourself",
		endsTask: "after the task has ended",
	}},
}

// summary is the manual's table, which has a row for each host and needs no legend.
func summary(t *testing.T) string {
	titles := []string{"Host", "Tested"}
	for _, column := range summaryColumns {
		titles = append(titles, column.title)
	}
	table := heading(titles...)
	for _, host := range rig.Hosts {
		cells := []string{host.Title, pinnedVersion(t, host)}
		for _, column := range summaryColumns {
			i := slices.IndexFunc(scenarios, func(s scenario) bool { return s.name == column.scenario })
			if i < 0 {
				t.Fatalf("there is no scenario %s", column.scenario)
			}
			words, found := column.words[scenarios[i].except[host]]
			if !found {
				t.Fatalf("summaryColumns has no words for %s in %s", column.scenario, host.Name)
			}
			cells = append(cells, words)
		}
		table += row(cells...)
	}
	unknown := slices.Repeat([]string{"unknown"}, len(summaryColumns))
	return table + row(append([]string{rig.Cursor.Title, "**not run**"}, unknown...)...)
}

// abilities is the table of every scenario, with its legend.
func abilities(t *testing.T) string {
	titles, versions := []string{""}, []string{"Version tested"}
	for _, host := range rig.Hosts {
		titles, versions = append(titles, host.Title), append(versions, pinnedVersion(t, host))
	}
	table := heading(append(titles, "Cursor's stand-in")...) + row(append(versions, "**Cursor was not run**")...)

	var used []*level
	for _, s := range scenarios {
		var found []*level
		for _, host := range rig.Hosts {
			found = append(found, s.except[host])
		}
		cells := []string{s.ability}
		for _, l := range append(found, cursorLevels[s.name]) {
			cells = append(cells, l.cell())
			if l != nil && !slices.Contains(used, l) {
				used = append(used, l)
			}
		}
		table += row(cells...)
	}

	table += "\n" + heading("Entry", "Meaning")
	for _, asserted := range []bool{true, false} {
		for _, l := range used {
			if l.degraded == asserted {
				table += row(l.cell(), l.meaning)
			}
		}
	}
	return table
}

// cell puts in brackets what no test asserts.
func (l *level) cell() string {
	if l == nil {
		return "yes"
	}
	if l.degraded {
		return l.label
	}
	return "(" + l.label + ")"
}

func pinnedVersion(t *testing.T, host *rig.Host) string {
	for line := range strings.Lines(readFile(t, "hosts.txt")) {
		if fields := strings.Fields(line); len(fields) == 4 && fields[0] == host.Name {
			return fields[2]
		}
	}
	t.Fatalf("hosts.txt does not pin %s", host.Name)
	return ""
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}
