//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// sendCapped runs the hook with 256 MB of memory and five seconds of CPU. Past
// either it is killed, which fails the test. Work in proportion to these inputs
// needs a small part of both.
func (s site) sendCapped(payload []byte) string {
	s.t.Helper()
	cmd := exec.Command("sh", "-c", "ulimit -d 262144; ulimit -t 5; exec aireadme hook claude")
	cmd.Dir, cmd.Env, cmd.Stdin = s.root, scratchEnv(s.scratch), bytes.NewReader(payload)
	return s.finish(cmd)
}

func (s site) expectNotice(reply, words string) {
	s.t.Helper()
	if notice := gjson.Get(reply, "systemMessage").Str; !strings.Contains(notice, words) {
		s.t.Errorf("want a notice with %q, got %q", words, notice)
	}
}

func TestADeepPathIsStillGuarded(t *testing.T) {
	s := newSite(t)
	s.put("db/_ai_readme_hard.md", "---\nforbid: DROP\n---\n"+ruleText)
	deep := "db/" + strings.Repeat("d/", 50_000) + "1.sql"

	reply := s.sendCapped(s.event("1", "write", deep, "DROP"))
	s.expectNotice(reply, "over 256 levels")
	if !strings.Contains(reply, `"deny"`) || !strings.Contains(reply, "has `DROP") {
		t.Errorf("the forbidden line is not refused: %.400s", reply)
	}
	s.sendCapped(s.event("2", "read", deep))
	for i, command := range []string{"touch %s", "mkdir -p %s", "cd %s && make", "cp -r db %s", "rm -r %s"} {
		s.sendCapped(s.event(fmt.Sprint("shell", i), "shell", fmt.Sprintf(command, deep)))
	}
}

func TestALongPathInACommandGivesANotice(t *testing.T) {
	deep := "db/" + strings.Repeat("d/", 50_000) + "1.sql"
	for _, command := range []string{"touch %s", "mkdir -p %s", "cat %s", "echo x > %s", "(cd %s)"} {
		t.Run(command, func(t *testing.T) {
			s := newSite(t)
			s.put("db/_ai_readme_hard.md", "---\nforbid: DROP\n---\n"+ruleText)
			reply := s.sendCapped(s.event("1", "shell", fmt.Sprintf(command, deep)+"; echo DROP > db/2.sql"))
			s.expectNotice(reply, "4096 bytes in one path")
			if !strings.Contains(reply, "has `DROP") {
				t.Errorf("the rest of the line is not judged: %.400s", reply)
			}
		})
	}
}

func TestALargeWriteIsJudgedOrGivesANotice(t *testing.T) {
	s := newSite(t)
	s.put("db/_ai_readme_hard.md", "---\nforbid: DROP\n---\n"+ruleText)
	s.expectNotice(s.sendCapped(s.event("1", "write", "db/1.sql", strings.Repeat("abc\n", 10_000_000))), "over 8 MB")

	s.put("db/dump.sql", strings.Repeat("DROP a\n", 300_000)+"end\n")
	for want, event := range map[string][]byte{
		"db/2.sql:2000001":   s.event("2", "write", "db/2.sql", strings.Repeat("a\n", 2_000_000)+"DROP"),
		"db/3.sql:1":         s.event("3", "write", "db/3.sql", strings.Repeat("DROP\n", 300_000)),
		"db/dump.sql:300001": s.event("4", "edit", "db/dump.sql", "end", "DROP b"),
	} {
		if reply := s.sendCapped(event); !strings.Contains(reply, "forbids this line ("+want+")") {
			t.Errorf("%s is not refused: %.400s", want, reply)
		}
	}
}

func TestTooManyRulesGiveANotice(t *testing.T) {
	s := newSite(t)
	for i := range 2001 {
		s.put(fmt.Sprintf(".aireadme/rules/%d.md", i), fmt.Sprint("Rule ", i))
	}
	s.expectNotice(s.sendCapped(s.event("1", "write", "a.go")), "2,000 rules")
}

func TestTooMuchRuleTextGivesANotice(t *testing.T) {
	s := newSite(t)
	text := "---\npaths: web/**\n---\n" + strings.Repeat("Be brief.\n", 100_000)
	for i := range 20 {
		s.put(fmt.Sprintf(".aireadme/rules/%d.md", i), text)
	}
	s.expectNotice(s.sendCapped(s.event("1", "write", "a.go")), "16 MB")
}

func TestTooLargeAnEventGivesANotice(t *testing.T) {
	s := newSite(t)
	s.expectNotice(s.sendCapped(s.event("1", "write", "db/1.sql", strings.Repeat("x", 65<<20))), "64 MB")
	s.expectNotice(s.sendCapped(s.event("2", "shell", strings.Repeat("touch a;", 100_000))), "20000 commands")
}
