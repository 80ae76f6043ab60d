package cline

import "testing"

func TestHasSafeFrontMatter(t *testing.T) {
	for block, want := range map[string]bool{
		"paths:\n  - \"src/**\"\n  - \"lib/*.ts\"": true,
		"paths: **/*.go":          false,
		"paths:\n  - *.go":        false,
		"paths: \"a\", \"b\"":     false,
		"paths: [*.go]":           false,
		"description: Tests: how": false,
		"paths: a\npaths: b":      false,
		"paths: a\n  - b":         false,
		"paths:\n\t- a":           false,
		"disabled: true":          false,
		"enabled: false":          false,
	} {
		if got := hasSafeFrontMatter("---\n" + block + "\n---\nText"); got != want {
			t.Errorf("%q gives %t", block, got)
		}
	}
}
