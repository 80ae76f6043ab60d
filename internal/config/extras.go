package config

import (
	"cmp"
	"slices"
)

// Extras are the tables that run commands or spend tokens. A project's need
// the user's trust.
type Extras struct {
	Rewrite   []Rewrite   `toml:"rewrite"`
	Run       []Run       `toml:"run"`
	Directive []Directive `toml:"directive"`
	Mod       Mod         `toml:"mod"`
}

// A Rewrite corrects a shell command with To, or refuses it with Hint.
type Rewrite struct {
	From string `toml:"from"`
	To   string `toml:"to"`
	Hint string `toml:"hint"`
}

// The values of Run.When.
const (
	WhenWrite = "write"
	WhenStop  = "stop"
)

// A Run is a command that checks the files which the agent changed.
type Run struct {
	When    string   `toml:"when"`  // never empty
	Paths   []string `toml:"paths"` // empty: all files
	Command []string `toml:"command"`
	Timeout int      `toml:"timeout"` // in seconds; 0: the default
}

// A Directive replaces a sentence of the host's system prompt.
type Directive struct {
	Find    string `toml:"find"`
	Replace string `toml:"replace"`
}

// Mod switches on the calls to a lighter model.
type Mod struct {
	Model     string `toml:"model"`
	Secretary bool   `toml:"secretary"`
	Corrector bool   `toml:"corrector"`
	StubJudge bool   `toml:"stub_judge"`
}

// Empty reports whether there is nothing to trust.
func (e Extras) Empty() bool {
	return len(e.Rewrite)+len(e.Run)+len(e.Directive) == 0 && e.Mod == Mod{}
}

// Plus returns the entries of e and then those of more.
func (e Extras) Plus(more Extras) Extras {
	return Extras{
		Rewrite:   slices.Concat(e.Rewrite, more.Rewrite),
		Run:       slices.Concat(e.Run, more.Run),
		Directive: slices.Concat(e.Directive, more.Directive),
		Mod: Mod{
			Model:     cmp.Or(more.Mod.Model, e.Mod.Model),
			Secretary: e.Mod.Secretary || more.Mod.Secretary,
			Corrector: e.Mod.Corrector || more.Mod.Corrector,
			StubJudge: e.Mod.StubJudge || more.Mod.StubJudge,
		},
	}
}
