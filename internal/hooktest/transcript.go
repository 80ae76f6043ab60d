package hooktest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// CountTokens appends a model's answer to the transcript of the step's agent,
// as Claude Code records it, so that the context has that size.
func CountTokens(s Step, tokens int) error {
	const line = `{"isSidechain":%t,"type":"assistant","message":{"role":"assistant","usage":` +
		`{"input_tokens":3,"cache_creation_input_tokens":0,"cache_read_input_tokens":%d,"output_tokens":7}}}`
	return appendToTranscript(s, fmt.Sprintf(line, s.Agent != "", tokens-10))
}

// RecordLoaded appends to the transcript of the step's agent that the host has
// loaded an instruction file with this text.
func RecordLoaded(frontEnd string, s Step, text string) error {
	var line string
	switch frontEnd {
	case "codex":
		line = `{"type":"response_item","payload":{"role":"user","content":[{"text":%s}]}}`
		text = "# AGENTS.md instructions for " + s.Cwd + "\n\n" + text
	case "gemini":
		line = `{"type":"user","content":[{"text":%s}]}`
		text = "<session_context>\n" + text
	default:
		line = `{"attachment":{"type":"nested_memory","content":{"content":%s}},"type":"attachment"}`
	}
	quoted, err := json.Marshal(text)
	if err != nil {
		return err
	}
	return appendToTranscript(s, fmt.Sprintf(line, quoted))
}

func appendToTranscript(s Step, line string) error {
	path := s.Transcript
	if s.Agent != "" {
		path = filepath.Join(strings.TrimSuffix(path, ".jsonl"), "subagents", "agent-"+s.Agent+".jsonl")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer f.Close()
	_, err = fmt.Fprintln(f, line)
	return err
}
