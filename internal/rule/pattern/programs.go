package pattern

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

// This file holds what must be known of a program to match it as people mean.

func programOf(command []string) string { return path.Base(programPath(command[0])) }

// gitSubcommands are those that rules are commonly about.
var gitSubcommands = []string{
	"add", "branch", "checkout", "clean", "commit", "config", "fetch", "merge",
	"pull", "push", "rebase", "reset", "restore", "rm", "stash", "switch", "tag",
}

// namesOtherSubcommand reports whether the pattern opens with a subcommand of git
// that is not the command's. So "git push" is not about "git stash push".
func (p Pattern) namesOtherSubcommand(command []string) bool {
	if len(p.arguments) == 0 || p.arguments[0].negated || programOf(command) != "git" {
		return false
	}
	subcommands := subcommandsOf(command)
	mayBeMeant := func(alternative string) bool {
		return slices.Contains(subcommands, alternative) || !slices.Contains(gitSubcommands, alternative)
	}
	return !slices.ContainsFunc(p.arguments[0].alternatives, mayBeMeant)
}

// subcommandsOf returns git's subcommand, and that of a git which it runs in turn,
// as "git submodule foreach git push" does.
func subcommandsOf(command []string) (subcommands []string) {
	isAwaited := true
	for i, arg := range command[1:] {
		isValue := slices.Contains([]string{"-C", "-c", "--git-dir", "--work-tree", "--namespace"}, command[i])
		isName := !strings.HasPrefix(arg, "-") && isLetters(strings.ReplaceAll(arg, "-", ""))
		switch {
		case arg == "git" && !isValue:
			isAwaited = true
		case isAwaited && !isValue && isName:
			subcommands = append(subcommands, arg)
			isAwaited = false
		}
	}
	return subcommands
}

// bundledLetters returns the letters of a command's short options, if its program
// reads "-uf" as "-u -f". Many do not: for find and go, that is one option.
func bundledLetters(command []string) (letters string) {
	name := programOf(command)
	if name != "git" && name != "rm" {
		return ""
	}
	valued := ""
	for _, subcommand := range subcommandsOf(command) {
		valued += valuedLetters(programOf(command) + " " + subcommand)
	}
	for _, arg := range command[1:] {
		if arg == "--" {
			break
		}
		at := strings.IndexAny(arg, valued)
		if at >= 0 {
			arg = arg[:at+1]
		}
		letters += lettersOf(arg)
	}
	return letters
}

// valuedLetters returns the short options after which the rest of a word is a
// value. So "git commit -mnew" has no -n.
func valuedLetters(subcommand string) string {
	switch subcommand {
	case "git commit":
		return "CcFmStu"
	case "git merge", "git tag", "git stash":
		return "FmSX"
	case "git checkout", "git switch":
		return "BbCc"
	case "git rebase", "git pull":
		return "sSXx"
	case "git restore":
		return "s"
	case "git push":
		return "o"
	case "git clean":
		return "e"
	}
	return ""
}

// lettersOf returns the letters of a word such as "-uf", and "" for any other.
func lettersOf(option string) string {
	letters, isOption := strings.CutPrefix(option, "-")
	if !isOption || !isLetters(letters) {
		return ""
	}
	return letters
}

func isLetters(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(char rune) bool { return !unicode.IsLetter(char) })
}

// isAmong reports whether some alternative is a bundle of short options, such as -uf, of only these letters.
func (w word) isAmong(letters string) bool {
	return slices.ContainsFunc(w.alternatives, func(alternative string) bool {
		wanted := lettersOf(alternative)
		return wanted != "" && strings.Trim(wanted, letters) == ""
	})
}
