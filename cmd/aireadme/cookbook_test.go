package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"aireadme/internal/config"
)

const cookbookPage = checkout + "/docs/cookbook.md"

// recipesOf returns the text of each recipe in the manual's cookbook, by its heading.
func recipesOf(page string) map[string]string {
	recipes := map[string]string{}
	for _, recipe := range strings.Split(page, "\n### ")[1:] {
		heading, text, _ := strings.Cut(recipe, "\n")
		recipes[heading], _, _ = strings.Cut(text, "\n## ")
	}
	return recipes
}

// firstBlock returns the content of a text's first fenced block in a language, or "".
func firstBlock(text, language string) string {
	_, rest, _ := strings.Cut(text, "```"+language+"\n")
	block, _, _ := strings.Cut(rest, "```")
	return block
}

// cmdRecipe is "recipe HEADING". It takes back all uncommitted work, commits
// that recipe of the cookbook in the place of the last, and starts a new conversation.
func cmdRecipe(ts *testscript.TestScript, _ bool, args []string) {
	page, err := os.ReadFile(cookbookPage)
	ts.Check(err)
	recipe, found := recipesOf(string(page))[args[0]]
	if !found {
		ts.Fatalf("the cookbook has no such recipe")
	}
	ts.Check(ts.Exec("git", "reset", "-q", "--hard"))
	ts.Check(ts.Exec("git", "clean", "-qfd"))
	// The page opens with the lines of configuration that all recipes need.
	configuration := firstBlock(string(page), "toml") + firstBlock(recipe, "toml")
	ts.Check(os.WriteFile(ts.MkAbs(config.Name), []byte(configuration), 0o666))
	rules := ts.MkAbs(".aireadme/rules")
	ts.Check(os.RemoveAll(rules))
	if text := firstBlock(recipe, "markdown"); text != "" {
		ts.Check(os.MkdirAll(rules, 0o777))
		ts.Check(os.WriteFile(filepath.Join(rules, "recipe.md"), []byte(text), 0o666))
	}
	cmdCommit(ts, false, nil)
	ts.Setenv("SESSION", args[0])
}

func TestEveryRecipeIsPlayed(t *testing.T) {
	story := readText(t, "testdata/script/keys_cookbook.txtar")
	recipes := recipesOf(readText(t, cookbookPage))
	if len(recipes) == 0 {
		t.Error("the cookbook has no recipes")
	}
	for heading := range recipes {
		if !strings.Contains(story, "\nrecipe '"+strings.ReplaceAll(heading, "'", "''")+"'\n") {
			t.Errorf("keys_cookbook.txtar does not play %q", heading)
		}
	}
}
