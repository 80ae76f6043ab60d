package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"aireadme/internal/config"
)

const cookbookPage = checkout + "/docs/cookbook.md"

// recipesOf returns the text of each recipe in the manual's cookbook, by the
// instruction in bold that opens it.
func recipesOf(page string) map[string]string {
	_, cookbook, _ := strings.Cut(page, "\n## Recipes\n")
	cookbook, _, _ = strings.Cut(cookbook, "\n##")
	recipes := map[string]string{}
	for _, recipe := range strings.Split(cookbook, "\n**")[1:] {
		instruction, text, _ := strings.Cut(recipe, "**")
		recipes[instruction] = text
	}
	return recipes
}

// cmdRecipe is "recipe INSTRUCTION". It takes back all uncommitted work, commits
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
	for language, name := range map[string]string{"markdown": ".aireadme/rules/recipe.md", "toml": config.Name} {
		path := ts.MkAbs(name)
		ts.Check(os.RemoveAll(path))
		if block := regexp.MustCompile("(?s)```" + language + "\n(.*?)```").FindStringSubmatch(recipe); block != nil {
			ts.Check(os.MkdirAll(filepath.Dir(path), 0o777))
			ts.Check(os.WriteFile(path, []byte(block[1]), 0o666))
		}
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
	for instruction := range recipes {
		if !strings.Contains(story, "\nrecipe '"+instruction+"'\n") {
			t.Errorf("keys_cookbook.txtar does not play %q", instruction)
		}
	}
}
