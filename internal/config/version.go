package config

import (
	"fmt"
	"strings"

	"golang.org/x/mod/semver"

	"aireadme"
	"aireadme/internal/platform/diag"
)

const minVersionKey = "min_version"

// BlocksVersion is the first release that reads blocks and the keys that came with them.
const BlocksVersion = "0.3.0"

// applyMinVersion reports a file that asks for a later release than this one. The
// rest of the file still applies, as far as this release understands it.
func (c *Config) applyMinVersion(top *table) {
	wanted := get(top, minVersionKey, c.MinVersion)
	if top.values[minVersionKey] != wanted {
		return
	}
	c.MinVersion = wanted
	switch needed := "v" + strings.TrimPrefix(wanted, "v"); {
	case !semver.IsValid(needed):
		top.reject(minVersionKey, fmt.Sprintf("is %q", wanted),
			fmt.Sprintf("write a version, such as %q", aireadme.Version()))
	case semver.Compare("v"+aireadme.Version(), needed) < 0:
		top.fail(top.lineOf(minVersionKey),
			fmt.Sprintf("this needs aireadme %s or newer, and version %s may miss rules", wanted, aireadme.Version()),
			"update aireadme; if it is a dependency of the project, install the dependencies again",
		).Code = diag.OldVersion
	}
}

// Requires reports whether the project asks for at least this release.
func (c *Config) Requires(version string) bool {
	return semver.Compare("v"+strings.TrimPrefix(c.MinVersion, "v"), "v"+version) >= 0
}

// WithMinVersion returns the text of a configuration file that asks for at least this release.
func WithMinVersion(text, version string) string {
	body := strings.TrimPrefix(text, "\ufeff")
	mark, line := strings.TrimSuffix(text, body), fmt.Sprintf("%s = %q", minVersionKey, version)
	if c := Default().WithProjectText("", body); c.Requires(version) {
		return text
	}
	for _, p := range positionsIn(body) {
		if p.key == minVersionKey {
			return mark + body[:p.start] + line + body[p.end:]
		}
	}
	return mark + line + newlineOf(body) + body
}
