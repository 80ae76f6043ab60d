package source

import (
	"cmp"
	"path/filepath"
	"strings"
)

// A Language is as much of a syntax as it takes to tell code, strings and
// comments apart. The zero Language has no comments.
type Language struct {
	// IsProgram tells a programming language from one for data, markup or styles.
	IsProgram bool

	// delimiters are tried in order, so one that starts with another comes first.
	delimiters []delimiter
}

// A delimiter says how one kind of comment or string starts and ends.
type delimiter struct {
	kind        Kind
	open, close string // a comment with no close runs to the end of the line
	// oneLine marks a string that must close on its line to be one: a lone
	// apostrophe is a lifetime or part of a word.
	oneLine bool
	raw     bool // a backslash escapes nothing in it
	// opensAt, if set, is asked with the text before and after the opening mark.
	opensAt func(before, after string) bool
}

// LanguageOf returns the language that a file of this name is written in.
func LanguageOf(name string) Language {
	var (
		slashes   = delimiter{kind: Comment, open: "//", opensAt: notInAddress}
		stars     = delimiter{kind: Comment, open: "/*", close: "*/"}
		hash      = delimiter{kind: Comment, open: "#"}
		wordHash  = delimiter{kind: Comment, open: "#", opensAt: startsWord}
		dashes    = delimiter{kind: Comment, open: "--"}
		markup    = delimiter{kind: Comment, open: "<!--", close: "-->"}
		triple    = delimiter{kind: String, open: `"""`, close: `"""`}
		tripleOne = delimiter{kind: String, open: "'''", close: "'''"}
		template  = delimiter{kind: String, open: "`", close: "`"}
		pattern   = delimiter{kind: String, open: "/", close: "/", oneLine: true, opensAt: startsOperand}
	)
	// A file that has no extension goes by its whole name.
	switch strings.ToLower(cmp.Or(filepath.Ext(name), filepath.Base(name))) {
	case ".go":
		template.raw = true
		return program(slashes, stars, template)
	case ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts":
		return program(slashes, stars, template, pattern)
	case ".vue", ".svelte", ".astro":
		return program(slashes, stars, markup, template, pattern)
	case ".rs", ".java", ".kt", ".kts", ".scala", ".groovy", ".cs", ".swift", ".dart",
		".c", ".h", ".cc", ".cpp", ".cxx", ".hpp", ".m", ".mm", ".zig", ".sol":
		return program(slashes, stars, triple)
	case ".php":
		hash.opensAt = func(_, after string) bool { return !strings.HasPrefix(after, "[") } // #[Attribute]
		return program(slashes, stars, hash)
	case ".py", ".pyi":
		docstring := delimiter{kind: Documentation, open: `"""`, close: `"""`, opensAt: startsBlock}
		return program(hash, docstring, triple, tripleOne)
	case ".rb", ".r", ".ex", ".exs", ".jl":
		return program(hash, triple, tripleOne)
	case ".sh", ".bash", ".zsh", ".pl":
		return program(wordHash)
	case ".ps1":
		return program(delimiter{kind: Comment, open: "<#", close: "#>"}, wordHash)
	case ".tf":
		return program(hash, slashes, stars)
	case ".sql":
		return program(dashes, stars)
	case ".lua":
		return program(delimiter{kind: Comment, open: "--[[", close: "]]"}, dashes)
	case ".hs":
		return program(dashes)
	case ".css":
		return data(stars)
	case ".scss", ".less", ".jsonc", ".json5", ".proto", ".prisma", ".gradle":
		return data(slashes, stars)
	case ".yml", ".yaml", ".toml", ".graphql", ".gql", ".mk", ".cmake", ".nix", "makefile", "dockerfile":
		return data(wordHash)
	case ".html", ".htm", ".xml", ".svg", ".md", ".mdx":
		// Quotes mean nothing in running text.
		return Language{delimiters: []delimiter{markup}}
	}
	return Language{}
}

// data returns a language with these delimiters, and with strings in either quote.
func data(delimiters ...delimiter) Language {
	return Language{delimiters: append(delimiters,
		delimiter{kind: String, open: `"`, close: `"`, oneLine: true},
		delimiter{kind: String, open: "'", close: "'", oneLine: true},
	)}
}

func program(delimiters ...delimiter) Language {
	language := data(delimiters...)
	language.IsProgram = true
	return language
}

// notInAddress keeps an address outside quotes, as in JSX or url(), from being a comment.
func notInAddress(before, _ string) bool {
	return !strings.HasSuffix(before, "http:") && !strings.HasSuffix(before, "https:")
}

// startsWord tells a shell's comment from $# and ${name#prefix}.
func startsWord(before, _ string) bool {
	return before == "" || strings.ContainsAny(before[len(before)-1:], " \t\n;")
}

// startsOperand tells the slash that opens a regular expression from a division.
func startsOperand(before, _ string) bool {
	before = strings.TrimRight(before, " \t")
	if strings.HasSuffix(before, "return") || strings.HasSuffix(before, "=>") {
		return true
	}
	return before == "" || strings.ContainsAny(before[len(before)-1:], "\n(,=:[!&|?")
}

// startsBlock reports whether a string stands where Python has its docstrings:
// first in the file, or on the line below the head of a function or class.
func startsBlock(before, _ string) bool {
	code := strings.TrimRight(before, " \t\n")
	if code == "" {
		return true
	}
	isBelowHead := strings.HasSuffix(code, ":") && !strings.HasSuffix(code, `":`) && !strings.HasSuffix(code, "':")
	return isBelowHead && strings.Contains(before[len(code):], "\n")
}
