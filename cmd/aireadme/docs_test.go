package main

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"aireadme/internal/config"
	"aireadme/internal/rule"
)

// TestDocs holds the manual's examples to the product, by their language:
//
//	toml      is a configuration without problems, and fits the schema
//	markdown  is a rule file without problems
//	json      is JSON
//	console   is replayed; see console.replay
//	text      is not examined
//
// In other blocks and in inline code, aireadme's commands and flags must exist.
// Relative links must resolve. A block right below <!-- file: PATH --> is saved
// there for the transcripts that follow.
func TestDocs(t *testing.T) {
	pages, _ := filepath.Glob(checkout + "/docs/*.md")
	for _, name := range []string{"README.md", "CHANGELOG.md", "CONTRIBUTING.md", "e2e/README.md"} {
		pages = append(pages, checkout+"/"+name)
	}
	for _, page := range pages {
		t.Run(strings.TrimPrefix(filepath.ToSlash(page), checkout+"/"), func(t *testing.T) {
			t.Parallel()
			text := readText(t, page)
			shell := newConsole(t, text)
			updated := ""
			for s := range rule.Spans(text) {
				switch s.Kind {
				case rule.Fenced:
					s.Text = checkBlock(t, shell, text[:s.Offset], s.Text)
				case rule.Code:
					checkMention(t, strings.Trim(s.Text, "` "))
				case rule.Prose:
					checkLinks(t, page, s.Text)
				}
				updated += s.Text
			}
			if updated != text {
				if err := os.WriteFile(page, []byte(updated), 0o644); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}

// splitBlock takes a fenced block apart into its first line, its content and its last line.
func splitBlock(block string) (opening, body, closing string) {
	opening, rest, _ := strings.Cut(block, "\n")
	end := strings.LastIndexByte(rest, '\n') + 1
	return opening, rest[:end], rest[end:]
}

// checkBlock returns the block, which only UPDATE_DOCS changes.
func checkBlock(t *testing.T, shell *console, before, block string) string {
	opening, body, closing := splitBlock(block)
	if m := regexp.MustCompile(`<!-- file: (\S+) -->\s*\z`).FindStringSubmatch(before); m != nil {
		shell.save(m[1], body)
	}
	switch strings.TrimLeft(opening, "`~") {
	case "toml":
		problems := config.Default().WithProjectText(".", body).Problems
		if err := validate(t, body); err != nil || problems != nil {
			t.Errorf("%s\n%v\n%v", block, problems, err)
		}
	case "markdown", "md":
		if r := rule.Parse("rule.md", body); r.Problems != nil || r.Empty() {
			t.Errorf("%s\n%v", block, r.Problems)
		}
	case "json":
		if !json.Valid([]byte(body)) {
			t.Errorf("%s\nis not JSON", block)
		}
	case "console":
		return opening + "\n" + shell.replay(before, body) + closing
	case "text":
	default:
		commandLine := regexp.MustCompile(`(?m)(?:^|run:|entry:|^\s*-|&&|\(|\|)\s*(aireadme (?:'[^'\n]*'|[^)|>\n])*)`)
		for _, m := range commandLine.FindAllStringSubmatch(body, -1) {
			checkCommandLine(t, m[1])
		}
	}
	return block
}

func checkCommandLine(t *testing.T, line string) {
	line = regexp.MustCompile(`\$\{\{.*?\}\}`).ReplaceAllString(line, "value") // a workflow's expression
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		t.Errorf("%s: %v", line, err)
		return
	}
	var words []string
	syntax.Walk(file, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.CallExpr); ok && words == nil {
			env := expand.FuncEnviron(func(string) string { return "value" })
			words, err = expand.Fields(&expand.Config{Env: env}, call.Args...)
		}
		return words == nil
	})
	if err == nil {
		err = accepts(words[1:])
	}
	if err != nil {
		t.Errorf("%s: %v", line, err)
	}
}

// accepts parses a command line and runs nothing.
func accepts(args []string) error {
	root := wholeCommand()
	cmd, rest, err := root.Find(args)
	if err != nil {
		return err
	}
	cmd.InitDefaultHelpFlag()
	cmd.SetErr(io.Discard)
	if err := cmd.ParseFlags(rest); err != nil {
		return err
	}
	if help, _ := cmd.Flags().GetBool("help"); help {
		return nil
	}
	return cmd.ValidateArgs(cmd.Flags().Args())
}

// checkMention allows for a synopsis, such as "aireadme show PATH... [--json]".
func checkMention(t *testing.T, code string) {
	m := regexp.MustCompile(`^aireadme ([a-z]+)\b`).FindStringSubmatch(code)
	if m == nil {
		return
	}
	cmd, _, err := wholeCommand().Find(m[1:])
	if err != nil {
		t.Errorf("%s: %v", code, err)
		return
	}
	names := []string{"--help"}
	cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
	for _, flag := range regexp.MustCompile(`--[a-z][a-z-]*`).FindAllString(code, -1) {
		if !slices.Contains(names, flag) {
			t.Errorf("%s: there is no flag %s", code, flag)
		}
	}
}

func checkLinks(t *testing.T, page, prose string) {
	for _, m := range regexp.MustCompile(`(?:\]\(|src=")([^):"\s]+)[)"]`).FindAllStringSubmatch(prose, -1) {
		path, anchor, _ := strings.Cut(m[1], "#")
		target := page
		if path != "" {
			target = filepath.Join(filepath.Dir(page), path)
		}
		if _, err := os.Stat(target); err != nil {
			t.Errorf("the link to %s leads nowhere", m[1])
		} else if anchor != "" && !slices.Contains(anchors(readText(t, target)), anchor) {
			t.Errorf("the link to %s names no heading", m[1])
		}
	}
}

// anchors returns the names that GitHub gives a page's headings.
func anchors(text string) (names []string) {
	for _, m := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(text, -1) {
		name := regexp.MustCompile(`[^\pL\pN _-]`).ReplaceAllString(strings.ToLower(m[1]), "")
		names = append(names, strings.ReplaceAll(name, " ", "-"))
	}
	return names
}

func TestWrongCommandLinesAreNoticed(t *testing.T) {
	for _, line := range []string{"shwo db", "show --jsno db", "tree db", "check --since"} {
		if accepts(strings.Fields(line)) == nil {
			t.Errorf("aireadme %s is accepted", line)
		}
	}
}
