package checkpoint

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"mvdan.cc/sh/v3/syntax"

	"aireadme/internal/platform/files"
)

const (
	textMax    = 1000 // of a prompt, an answer or notes, in bytes
	commandMax = 160
	hidden     = "[hidden]"
)

// credentials match what stands before a secret, as their first group, and the secret.
var credentials = sync.OnceValue(func() []*regexp.Regexp {
	const name = `(?:pass(?:word|wd|phrase)|secret|token|api[ _-]?key|[_-](?:key|pass|pwd)|credentials?)`
	return []*regexp.Regexp{
		regexp.MustCompile(`(?s)()-----BEGIN [A-Z ]*PRIVATE KEY.*?(?:END [A-Z ]*KEY-----|$)`),
		regexp.MustCompile(`(://)[^\s/:@]*:[^\s/]+@`),
		regexp.MustCompile(`(\b(?i:bearer) +|(?i:authorization): *\w+ +)[\w.~+/=-]{8,}`),
		regexp.MustCompile(`(?i)(` + name + `["']? *[=:] *|--[\w-]*` + name + ` +|\bpass(?:word|phrase) is +)` +
			`(?:"[^"]*"|'[^']*'|\S+)`),
		regexp.MustCompile(`()\b(?:[sr]k[-_]|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|npm_|AKIA|AIza|eyJ)[\w.-]{16,}`),
	}
})

// Scrub returns the start of a message on one line, without blocks of code,
// which are file content or tool output, and without what looks like a secret.
func Scrub(text string) string {
	text = clip(fenced().ReplaceAllString(text[:min(len(text), 64*textMax)], " [code] "), 2*textMax)
	for _, credential := range credentials() {
		text = credential.ReplaceAllString(text, "${1}"+hidden)
	}
	return clip(longWord().ReplaceAllStringFunc(text, hideIfRandom), textMax)
}

// fenced is looser than Markdown, since people open a block in the middle of a line.
var fenced = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("(?s)````.*?(?:````+|$)|```.*?(?:```+|$)|~~~.*?(?:~~~+|$)")
})

var longWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[A-Za-z0-9+]{24,}`) })

// hideIfRandom tells a key from a long identifier by its digits.
func hideIfRandom(word string) string {
	withoutDigits := strings.Join(strings.FieldsFunc(word, unicode.IsDigit), "")
	if len(word)-len(withoutDigits) >= 3 {
		return hidden
	}
	return word
}

// Brief names a shell command that started in dir. Any argument may be a
// secret or a file's content, so it keeps only programs, subcommands, the names
// of options and paths that exist.
func Brief(command, dir string) string {
	file, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil {
		return ""
	}
	var calls []string
	syntax.Walk(file, func(node syntax.Node) bool {
		if call, isCall := node.(*syntax.CallExpr); isCall && len(call.Args) > 0 && len(calls) < commandMax {
			var words []string
			for _, arg := range call.Args {
				words = append(words, arg.Lit())
			}
			calls = append(calls, BriefWords(words, dir))
			if len(words) == 2 && words[0] == "cd" {
				dir = files.Abs(dir, words[1])
			}
		}
		// Backticks in a here-document are more often Markdown than a command.
		_, isWord := node.(*syntax.Word)
		return !isWord
	})
	return clip(strings.Join(calls, "; "), commandMax)
}

// BriefWords is Brief for one program and its arguments.
func BriefWords(words []string, dir string) string {
	prints := words[0] == "echo" || words[0] == "printf"
	kept := make([]string, len(words))
	leading := true
	for i, word := range words {
		leading = i == 0 || leading && i <= 2 && isName(word) && word[0] != '-'
		option, _, _ := strings.Cut(word, "=")
		switch {
		case word == "" || prints && i > 0:
			kept[i] = "…"
		case leading || isPath(word, dir) || isModule(words[:i+1]):
			kept[i] = word
		case isOption(option):
			kept[i] = option
		default:
			kept[i] = "…"
		}
	}
	return strings.Join(slices.Compact(kept), " ")
}

func isName(word string) bool {
	return word != "" && len(word) <= 24 && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz:_-") == ""
}

// isOption leaves out what may be a letter with its value attached, as in -psecret.
func isOption(word string) bool {
	if !strings.HasPrefix(word, "-") || !isName(strings.ToLower(word)) {
		return false
	}
	return len(word) <= len("-race") || word[1] == '-'
}

// isModule reports whether the last word is the program of "python -m pytest".
func isModule(words []string) bool {
	return len(words) == 3 && strings.HasPrefix(filepath.Base(words[0]), "python") && words[1] == "-m"
}

func isPath(word, dir string) bool {
	return files.Exists(files.Abs(dir, strings.TrimSuffix(word, "...")))
}
