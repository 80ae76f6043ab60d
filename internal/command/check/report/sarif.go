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

// The parts of SARIF 2.1.0 that GitHub's code scanning requires.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name    string      `json:"name"`
				Version string      `json:"version"`
				Rules   []sarifRule `json:"rules"`
			} `json:"driver"`
		} `json:"tool"`
		Bases struct {
			Root struct {
				Description sarifText `json:"description"`
			} `json:"%SRCROOT%"`
		} `json:"originalUriBaseIds"`
		ColumnKind string        `json:"columnKind"`
		Results    []sarifResult `json:"results"`
	}
	sarifRule struct {
		ID               string    `json:"id"`
		ShortDescription sarifText `json:"shortDescription"`
		FullDescription  sarifText `json:"fullDescription"`
		Help             sarifText `json:"help"`
		Default          struct {
			Level check.Level `json:"level"`
		} `json:"defaultConfiguration"`
	}
	sarifResult struct {
		RuleID       string           `json:"ruleId"`
		Level        check.Level      `json:"level"`
		Message      sarifText        `json:"message"`
		Locations    [1]sarifLocation `json:"locations"`
		Fingerprints struct {
			LineHash string `json:"primaryLocationLineHash"`
		} `json:"partialFingerprints"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI  string `json:"uri"`
				Base string `json:"uriBaseId,omitempty"`
			} `json:"artifactLocation"`
			Region sarifRegion `json:"region"`
		} `json:"physicalLocation"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn"`
		EndLine     int `json:"endLine"`
		EndColumn   int `json:"endColumn"` // the first one after the region
	}
	sarifText struct {
		Text string `json:"text"`
	}
)

const sarifSchema = "https://json.schemastore.org/sarif-2.1.0.json"

// SARIF writes a SARIF 2.1.0 log, in the name of this version of aireadme.
func SARIF(w io.Writer, r check.Result, version string) error {
	run := sarifRun{ColumnKind: "utf16CodeUnits", Results: []sarifResult{}}
	run.Bases.Root.Description.Text = "The root of the project."
	driver := &run.Tool.Driver
	driver.Name, driver.Version = "aireadme", version
	for _, code := range check.Codes() {
		driver.Rules = append(driver.Rules, sarifRuleOf(code))
	}
	var file sourceFile
	for _, f := range r.Findings {
		if f.File != file.path {
			file = sourceFileOf(r, f.File)
		}
		run.Results = append(run.Results, sarifResultOf(r, f, file))
	}
	return term.JSON(w, sarifLog{sarifSchema, "2.1.0", []sarifRun{run}})
}

func sarifRuleOf(code check.Code) sarifRule {
	meaning := code.Meaning + "."
	described := sarifRule{
		ID:               code.Name,
		ShortDescription: sarifText{meaning},
		FullDescription:  sarifText{meaning + " aireadme checks the rules that a project keeps for its coding agents."},
		Help: sarifText{meaning + ` The hint in the message says how to mend it. To see the finding in a checkout, ` +
			`run "aireadme check" there with the same flags.`},
	}
	described.Default.Level = code.Level
	return described
}

func sarifResultOf(r check.Result, f check.Finding, file sourceFile) sarifResult {
	// In a message, "[a](b)" would be a link and "{0}" an argument.
	plain := strings.NewReplacer("[", `\[`, "]", `\]`, "{", "{{", "}", "}}")
	message := plain.Replace(f.Message + "\nhint: " + f.Cure)
	result := sarifResult{RuleID: f.Code, Level: f.Level, Message: sarifText{message}}
	place := &result.Locations[0].Physical
	place.Artifact.URI, place.Artifact.Base = uriOf(fromRoot(r, f.File))
	place.Region = file.regionOf(lineOf(f))
	result.Fingerprints.LineHash = file.fingerprints[min(lineOf(f), len(file.lines))-1]
	return result
}

// A sourceFile is a file with findings. One that is missing has one empty line.
type sourceFile struct {
	path         string
	lines        []string
	fingerprints []string
}

func sourceFileOf(r check.Result, path string) sourceFile {
	text := r.Content(path)
	return sourceFile{path, strings.Split(text, "\n"), lineFingerprints(text)}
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

func uriOf(file string) (uri, base string) {
	if filepath.IsAbs(file) {
		return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(file, "/")}).String(), ""
	}
	return (&url.URL{Path: file}).String(), "%SRCROOT%"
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
