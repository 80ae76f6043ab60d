package check

import (
	"slices"
	"strings"

	"aireadme/internal/enforce"
	"aireadme/internal/platform/diag"
	"aireadme/internal/rule/keys"
)

// The codes of the findings that only check makes.
const (
	NearMissName   = "near-miss-name"
	UnknownKey     = diag.UnknownKey
	IdleValue      = "idle-value"
	BadExample     = "bad-example"
	DeadGlob       = "dead-glob"
	DeadSetting    = "dead-setting"
	DeadLink       = "dead-link"
	DeadPath       = "dead-path"
	EmptyRule      = "empty-rule"
	DuplicateRule  = "duplicate-rule"
	NearCopy       = "near-copy"
	GitIgnoredRule = "git-ignored-rule"
	RuleTooLarge   = "rule-too-large"
	ChainTooLarge  = "chain-too-large"
	RepeatTooLarge = "repeat-too-large"
	NoMinVersion   = "no-min-version"
	UnknownBranch  = "unknown-branch"
	AddedSecret    = "added-secret"
	UnreadableFile = "unreadable-file"
)

// A Level says what a finding does to the exit code.
type Level string

// The levels, by their names in JSON and SARIF.
const (
	Error   Level = "error"
	Warning Level = "warning" // fails a strict check
	Note    Level = "note"    // never fails
)

// A Code is one kind of finding.
type Code struct {
	Name    string
	Level   Level
	Meaning string
}

// Codes returns every kind of finding.
func Codes() []Code {
	var codes []Code
	for _, key := range keys.All() {
		if key.Meaning != "" {
			codes = append(codes, Code{key.Code, Error, key.Meaning})
		}
	}
	slices.SortFunc(codes, func(a, b Code) int { return strings.Compare(a.Name, b.Name) })
	// Several keys may share a code.
	return append(slices.Compact(codes), otherCodes()...)
}

func otherCodes() []Code {
	return []Code{
		{enforce.Stub, Error, "An added line is a placeholder for code"},
		{enforce.WeakenedRule, Warning, "A rule or the configuration enforces less than before"},
		{enforce.NewSilence, Warning, "The change adds a comment that silences a check"},
		{AddedSecret, Warning, "A secret was added to git"},
		{UnreadableFile, Warning, "A file or directory could not be checked"},
		{diag.BadConfig, Error, "The configuration is not valid TOML, or has a value that cannot work"},
		{diag.UnknownConfigKey, Warning, "A configuration key has no effect"},
		{diag.OldVersion, Error, "The configuration asks for a later release of aireadme"},
		{diag.UnreadableRule, Error, "A rule file cannot be read"},
		{diag.IgnoredRule, Error, "A rule file lies or leads where no rule may be"},
		{diag.BadEncoding, Error, "A rule file is neither UTF-8 nor UTF-16 with a byte order mark"},
		{diag.BadFrontMatter, Error, "The front matter is malformed"},
		{diag.BadBlock, Error, "A block is malformed, or may not survive a formatter"},
		{NoMinVersion, Warning, "A rule needs a release that the configuration does not ask for"},
		{UnknownBranch, Warning, "No branch is checked out, so if_branch could not be tried"},
		{diag.BadGlob, Error, "A glob is malformed"},
		{diag.BadExpression, Error, "An expression is malformed"},
		{diag.BadPattern, Error, "A command pattern is malformed"},
		{BadExample, Error, "A rule does not catch, or does not allow, one of its examples"},
		{diag.OpenComment, Warning, "A comment in a rule is never closed"},
		{NearMissName, Warning, "A file is almost named like a rule or the configuration"},
		{UnknownKey, Warning, "A front matter key has no effect"},
		{IdleValue, Warning, "A value of an enforcing key can have no effect"},
		{DeadGlob, Warning, "A glob matches no file"},
		{DeadSetting, Warning, "A name, folder or glob in the configuration finds nothing"},
		{diag.IgnoredImport, Warning, "An import names a file that is not pulled in"},
		{DeadLink, Warning, "A link or import in a rule leads to no file"},
		{DeadPath, Warning, "A path in a rule's text does not exist"},
		{EmptyRule, Warning, "A rule file says and enforces nothing"},
		{DuplicateRule, Warning, "Two rule files have the same text"},
		{NearCopy, Warning, "Two rule files have nearly the same text"},
		{GitIgnoredRule, Warning, "Git ignores a rule file or the configuration"},
		{RuleTooLarge, Warning, "A hard rule is too large to deliver"},
		{ChainTooLarge, Warning, "The hard rules of one path do not fit in one reply"},
		{RepeatTooLarge, Warning, "The parts marked for repetition are too long to repeat"},
	}
}
