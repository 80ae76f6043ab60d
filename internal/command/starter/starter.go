// Package starter holds the few rules that most teams want, which "init --starter" writes.
package starter

import (
	"cmp"
	_ "embed"

	"aireadme/internal/config"
)

// File is where the rules go, from the project's root.
const File = config.RulesFolder + "/starter.md"

//go:embed starter.md
var rules string

// Rules returns the text of File. One that has any is the team's, and stays as it is.
func Rules(text string) (string, error) { return cmp.Or(text, rules), nil }

// Configuration returns the text of a configuration file that guards .env, and asks for a release that
// reads blocks. Files such as .env.example and .env.test are often committed, and hold no secret.
func Configuration(text string) (string, error) {
	secrets := []string{".env", ".env.local", ".env.*.local"}
	return config.AddNames(config.WithMinVersion(text, config.BlocksVersion), "guard.secrets", secrets)
}
