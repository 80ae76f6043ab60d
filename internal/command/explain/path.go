package explain

import (
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/config"
	"aireadme/internal/enforce"
	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
	"aireadme/internal/rule/foreign"
	"aireadme/internal/rule/keys"
	"aireadme/internal/walk"
)

// An Explanation is what the agent gets at one path, and why.
type Explanation struct {
	Path      string `json:"path"`
	Directory bool   `json:"directory"`
	Exists    bool   `json:"exists"`
	// Outside marks a path where the project's rules have no say.
	Outside bool `json:"outside"`
	// Dependency marks a path inside `exclude`, where reading triggers nothing.
	Dependency bool `json:"dependency"`
	Secret     bool `json:"secret"`
	// Protected marks a file that may not change once it is committed.
	Protected bool `json:"protected"`

	// Rules apply, nearest first.
	Rules      []Rule    `json:"rules"`
	PassedOver []Skipped `json:"passed_over"`
	Problems   []Problem `json:"problems"`

	// Text is what a first write there brings, and Tokens its cost.
	Text   string `json:"text"`
	Tokens int    `json:"tokens"`
	// Host is the host that they are for, if any, and HostTitle its name in full.
	Host      string `json:"host,omitempty"`
	HostTitle string `json:"-"`
	// UnreadTokens is the cost without a read before the write, if that is more.
	UnreadTokens int `json:"unread_tokens,omitempty"`
	// Cut is nil unless the chain is heavy.
	Cut *Cut `json:"cut,omitempty"`
}

// A Skipped file lies on the way to the root and does not apply.
type Skipped struct {
	Path string `json:"path"`
	// Code is "paths", "inherit", "command", "manual", "empty", "dependency" or "not-named".
	Code   string `json:"code"`
	Reason string `json:"reason"`
}

// Explain accounts for an absolute path, which need not exist. Paths in the
// result start at the root of home.
func Explain(finder *walk.Finder, home *walk.Project, path string, host Host) Explanation {
	chain := finder.Chain(path)
	e := Explanation{
		Path:       home.Rel(chain.Path),
		Directory:  chain.IsDir,
		Exists:     files.Exists(chain.Path),
		Outside:    chain.Project == nil,
		Dependency: chain.Dependency,
		Rules:      []Rule{},
		PassedOver: []Skipped{},
		Problems:   problemsOf(home, chain.Problems),
	}
	if e.Outside {
		return e
	}
	e.Secret = !chain.IsDir && chain.Project.Config.IsSecret(chain.Project.Rel(chain.Path))
	e.Protected = !chain.IsDir && enforce.Current(finder, chain.Project).Limits(&keys.Protect, chain.Path)
	first := host.costAt(finder, home.Root, path)
	e.Text, e.Tokens, e.UnreadTokens, e.Cut = first.Text, first.tokens, first.unreadTokens, cutOf(first)
	e.Host, e.HostTitle = host.Name, host.Title
	shorts := rule.ShortForms(chain.Rules)
	for i, r := range chain.Rules {
		described := describe(home, r, true)
		described.judgeText()
		described.Blocks = slices.DeleteFunc(described.Blocks, func(block Rule) bool {
			return !chain.IsDir && !block.source.Reaches(chain.Path, false) && commandKeys(block.source) == nil
		})
		described.Cost, described.Loaded = first.Shares[r.Path], first.Loaded[r.Path]
		described.Sent = slices.Contains(first.Sent, r.Path)
		if !described.TooLarge {
			described.Repeat = repeatOf(shorts[i])
		}
		e.Rules = append(e.Rules, described)
	}
	for dir := range files.Upwards(chain.Path) {
		isDir := chain.IsDir || dir != chain.Path
		if isDir && files.Within(chain.Project.Root, dir) {
			e.passOver(home, chain, dir)
		}
	}
	return e
}

// DropTexts leaves only the list of rules and the costs.
func (e *Explanation) DropTexts() {
	e.Text = ""
	for i := range e.Rules {
		e.Rules[i].Repeat = nil
	}
}

// passOver notes the files of one directory that are not in the chain.
func (e *Explanation) passOver(home *walk.Project, chain walk.Chain, dir string) {
	rules, _ := chain.Project.RulesIn(dir)
	for _, r := range rules {
		applies := slices.ContainsFunc(chain.Rules, func(have *rule.Rule) bool { return have.Real == r.Real })
		code, reason := whyNot(chain, r)
		if code != "" && !applies {
			e.PassedOver = append(e.PassedOver, Skipped{home.Rel(r.File), code, reason})
		}
	}
	settings := chain.Project.Config.Rules
	// Whoever chose the names has left the others out on purpose.
	namesChosen := len(settings.Import) > 0 || !slices.Equal(settings.Hard, config.Default().Rules.Hard)
	if namesChosen || chain.Project.InDependency(dir) {
		return
	}
	for _, name := range slices.Concat(foreign.FileNames(), foreign.Folders()) {
		path := filepath.Join(dir, name)
		_, isRule := chain.Project.PlaceOf(path)
		if files.Exists(path) && !isRule && holdsRules(dir, name) {
			reason := config.Name + " does not name it in [rules]"
			e.PassedOver = append(e.PassedOver, Skipped{home.Rel(path), "not-named", reason})
		}
	}
}

// holdsRules tells a folder of rules from one that holds only hooks.
func holdsRules(dir, name string) bool {
	if !slices.Contains(foreign.Folders(), name) {
		return true
	}
	rules, _ := walk.NewProject(dir, config.Config{Rules: config.Rules{Import: []string{name}}}).RulesIn(dir)
	return len(rules) > 0
}

// whyNot returns nothing for a rule that governs the chain's path.
func whyNot(chain walk.Chain, r *rule.Rule) (code, reason string) {
	everywhere := *r
	everywhere.Paths = nil
	switch {
	case chain.Project.InDependency(r.Dir):
		return "dependency", "it lies in a dependency (rules.exclude)"
	case r.Empty():
		return "empty", "it is empty"
	case r.Manual:
		return "manual", whyManual(r)
	case r.OnlyOnCue():
		cues := strings.Join(r.Cues().Descriptions(false), "; ")
		return "command", "it comes only" + strings.TrimPrefix(cues, "comes")
	case !everywhere.Reaches(chain.Path, chain.IsDir):
		return "inherit", "it does not apply in subdirectories" + commandsStillGoverned(r)
	case !r.Applies(chain.Path, chain.IsDir):
		return "paths", "it applies only to " + strings.Join(r.Paths, ", ") + commandsStillGoverned(r)
	}
	return "", ""
}

// commandsStillGoverned ends the reason why a rule passes a path over. Its keys
// about commands hold there all the same.
func commandsStillGoverned(r *rule.Rule) string {
	governing := commandKeys(r)
	if governing == nil {
		return ""
	}
	return ", but here too it " + strings.Join(governing.Descriptions(false), "; ")
}

// commandKeys returns the values of a rule and its blocks that hold whatever its paths say.
func commandKeys(r *rule.Rule) (values keys.Values) {
	for part := range r.Parts() {
		for _, v := range part.Enforced {
			if v.Key.Syntax == keys.Commands && !v.Key.IsStep {
				values = append(values, v)
			}
		}
	}
	return values
}
