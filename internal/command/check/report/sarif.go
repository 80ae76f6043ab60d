package report

import (
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"strings"
	"unicode/utf16"

	"aireadme/internal/command/check"
	"aireadme/internal/platform/term"
)

// An object is a part of the log, which is only ever written.
type object = map[string]any

func textOf(text string) object { return object{"text": text} }

// SARIF writes a log in the name of this version of aireadme. It has the parts of SARIF 2.1.0
// that GitHub's code scanning requires.
func SARIF(w io.Writer, r check.Result, version string) error {
	rules, results := []object{}, []object{}
	for _, code := range check.Codes() {
		rules = append(rules, sarifRuleOf(code))
	}
	var file sourceFile
	for _, f := range r.Findings {
		if f.File != file.path {
			text := r.Content(f.File)
			file = sourceFile{f.File, strings.Split(text, "\n"), lineFingerprints(text)}
		}
		results = append(results, sarifResultOf(r, f, file))
	}
	return term.JSON(w, object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":               object{"driver": object{"name": "aireadme", "version": version, "rules": rules}},
			"originalUriBaseIds": object{"%SRCROOT%": object{"description": textOf("The root of the project.")}},
			"columnKind":         "utf16CodeUnits",
			"results":            results,
		}},
	})
}

func sarifRuleOf(code check.Code) object {
	meaning := code.Meaning + "."
	return object{
		"id":               code.Name,
		"shortDescription": textOf(meaning),
		"fullDescription":  textOf(meaning + " aireadme checks the rules that a project keeps for its coding agents."),
		"help": textOf(meaning + ` The hint in the message says how to mend it. To see the finding in a checkout, ` +
			`run "aireadme check" there with the same flags.`),
		"defaultConfiguration": object{"level": code.Level},
	}
}

func sarifResultOf(r check.Result, f check.Finding, file sourceFile) object {
	// In a message, "[a](b)" would be a link and "{0}" an argument.
	plain := strings.NewReplacer("[", `\[`, "]", `\]`, "{", "{{", "}", "}}")
	place := object{"artifactLocation": artifactOf(fromRoot(r, f.File)), "region": file.regionOf(lineOf(f))}
	return object{
		"ruleId":              f.Code,
		"level":               f.Level,
		"message":             textOf(plain.Replace(f.Message + "\nhint: " + f.Cure)),
		"locations":           []object{{"physicalLocation": place}},
		"partialFingerprints": object{"primaryLocationLineHash": file.fingerprints[min(lineOf(f), len(file.lines))-1]},
	}
}

type sarifRegion struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn"`
	EndLine     int `json:"endLine"`
	EndColumn   int `json:"endColumn"` // the first one after the region
}

// A sourceFile is a file with findings. One that is missing has one empty line.
type sourceFile struct {
	path         string
	lines        []string
	fingerprints []string
}

// regionOf returns a line without the space around it.
func (f sourceFile) regionOf(line int) sarifRegion {
	text := ""
	if line <= len(f.lines) {
		text = strings.TrimRight(f.lines[line-1], " \t")
	}
	indent := len(text) - len(strings.TrimLeft(text, " \t"))
	return sarifRegion{line, indent + 1, line, len(utf16.Encode([]rune(text))) + 1}
}

func artifactOf(file string) object {
	if filepath.IsAbs(file) {
		return object{"uri": (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(file, "/")}).String()}
	}
	return object{"uri": (&url.URL{Path: file}).String(), "uriBaseId": "%SRCROOT%"}
}

// lineFingerprints returns a name for each line of a text, by which GitHub knows an
// alert again after the line has moved.
//
// They equal those that GitHub's upload-sarif action computes, which warns of any
// other. Each is a polynomial hash of the 100 UTF-16 units from the line's start,
// spaces and tabs aside, and then the number of lines so far with that hash.
func lineFingerprints(text string) []string {
	const (
		window    = 100
		base      = 37
		endOfFile = 0xffff
	)
	var units []uint16
	starts := []int{0}
	for _, r := range text {
		if r != ' ' && r != '\t' {
			units = utf16.AppendRune(units, r)
		}
		if r == '\n' {
			starts = append(starts, len(units))
		}
	}
	units = append(units, endOfFile)
	units = append(units, make([]uint16, window)...)

	fingerprints := make([]string, len(starts))
	counts := map[uint64]int{}
	for line, start := range starts {
		var hash uint64
		for _, unit := range units[start : start+window] {
			hash = hash*base + uint64(unit)
		}
		counts[hash]++
		fingerprints[line] = fmt.Sprintf("%x:%d", hash, counts[hash])
	}
	return fingerprints
}
