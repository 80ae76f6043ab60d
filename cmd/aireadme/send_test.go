package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"aireadme/internal/hooktest"
)

// A conversation is what a script's host remembers between events.
type conversation struct {
	serial, message int
	lastID          string
	results         []hooktest.Result
	replies         []string
}

type conversationKey struct{}

// cmdSend is "send [FLAGS] HOST ACTION ARGS...". It pipes one event to the hook
// and leaves the reply in stdout. See hooktest.Payload for the hosts and
// hooktest.Step for the actions. An argument "<FILE" stands for a file's text.
//
// A call gets a new ID, unless -after or -again marks it as the previous one.
// A boundary lists the calls since the last, each with its refusal. The event's
// directory is the script's, and the workspace is $WORKSPACES, else $WORK.
// Without -writes nothing is written: a script that needs the file changed does that itself.
func cmdSend(ts *testscript.TestScript, _ bool, args []string) {
	c := ts.Value(conversationKey{}).(*conversation)
	var s hooktest.Step
	flags := flag.NewFlagSet("send", flag.ContinueOnError)
	flags.StringVar(&s.Session, "session", cmp.Or(ts.Getenv("SESSION"), "s1"), "the conversation")
	flags.StringVar(&s.Agent, "agent", "", "the subagent")
	flags.StringVar(&s.AgentType, "type", "", "the subagent's type")
	flags.StringVar(&s.ID, "id", "", "the call's ID")
	flags.BoolVar(&s.After, "after", false, "the event after the call")
	flags.BoolVar(&s.Failed, "failed", false, "the event after a call that failed")
	flags.StringVar(&s.Output, "output", "", "the call's result")
	writes := flags.Bool("writes", false, "the event after a write, which first adds a new line to the file")
	again := flags.Bool("again", false, "the previous event's call, from a second registration")
	first := flags.Bool("first", false, "a new turn, whose messages count from one again")
	lost := flags.Bool("lost", false, "the host shows another hook's refusal of this call")
	tokens := flags.Int("tokens", 0, "the size of the context in Claude Code's transcript, from now on")
	loaded := flags.String("loaded", "", "files that the host's transcript shows as loaded, from now on")
	ts.Check(flags.Parse(args))

	s.Action, s.Output, s.After = flags.Arg(1), fileText(ts, s.Output), s.After || s.Failed || *writes
	for _, arg := range flags.Args()[2:] {
		s.Args = append(s.Args, fileText(ts, arg))
	}
	s.Cwd, s.Workspaces = ts.MkAbs("."), filepath.SplitList(cmp.Or(ts.Getenv("WORKSPACES"), ts.Getenv("WORK")))
	s.Transcript = filepath.Join(ts.Getenv("SCRATCH"), s.Session+".jsonl")
	if *tokens > 0 {
		ts.Check(hooktest.CountTokens(s, *tokens))
	}
	for _, file := range strings.Fields(*loaded) {
		ts.Check(hooktest.RecordLoaded(flags.Arg(0), s, ts.ReadFile(file)))
	}
	if *writes {
		cmdPad(ts, false, []string{s.Args[0], "0", fmt.Sprint("Written at event ", c.serial)})
	}
	if *first {
		c.message = 0
	}
	c.number(&s, *again)

	reply := runHookOn(ts, flags.Arg(0), s)
	c.replies = append(c.replies, reply)
	if s.IsCall() && !s.After && !*again {
		refusal, _ := hooktest.Heard(reply)
		if *lost {
			refusal = "another hook's reason"
		}
		c.results = append(c.results, hooktest.Result{ID: s.ID, Text: refusal})
	}
	fmt.Fprint(ts.Stdout(), reply)
}

func (c *conversation) number(s *hooktest.Step, again bool) {
	if !again {
		c.serial++
	}
	if s.ID == "" && (s.After || again) {
		s.ID = c.lastID
	}
	s.ID = cmp.Or(s.ID, fmt.Sprint("call", c.serial))
	s.Serial, s.Message = c.serial, c.message
	if s.IsCall() {
		c.lastID = s.ID
	} else if s.Action == "boundary" {
		s.Results, c.results, c.lastID = c.results, nil, ""
		c.message++
	}
}

func fileText(ts *testscript.TestScript, arg string) string {
	if name, ok := strings.CutPrefix(arg, "<"); ok {
		return ts.ReadFile(name)
	}
	return arg
}

// runHookOn fails the script unless the hook exits 0 with nothing or with JSON
// that approves nothing. Classic Cline's answer that says nothing is returned as nothing.
func runHookOn(ts *testscript.TestScript, frontEnd string, s hooktest.Step) string {
	hook, payload, err := hooktest.Payload(frontEnd, s)
	ts.Check(err)
	if payload == nil {
		return ""
	}
	var stderr bytes.Buffer
	cmd := exec.Command(binary, "hook", hook)
	cmd.Dir, cmd.Stdin, cmd.Stderr = s.Cwd, bytes.NewReader(payload), &stderr
	cmd.Env = append(scriptEnv(ts), "CLAUDE_PROJECT_DIR="+s.Workspaces[0], "PWD="+s.Cwd)
	out, err := cmd.Output()
	if err != nil || stderr.Len() > 0 || (len(out) > 0 && !json.Valid(out)) || bytes.Contains(out, []byte(`:"allow"`)) {
		ts.Fatalf("the hook failed: %v\nstdout: %s\nstderr: %s", err, out, &stderr)
	}
	if !strings.HasPrefix(frontEnd, "cline-") {
		return string(out)
	}
	if len(out) == 0 {
		ts.Fatalf("the hook printed nothing, which hangs the panel of classic Cline")
	}
	return strings.TrimPrefix(string(out), `{"cancel":false,"errorMessage":"none"}`+"\n")
}

// scriptEnv returns the script's values of the variables that the hook reads,
// and of those that $PASS names.
func scriptEnv(ts *testscript.TestScript) (env []string) {
	more := strings.Fields("AIREADME_DISABLE SYSTEMROOT " + ts.Getenv("PASS"))
	for _, pair := range slices.Concat(scratchEnv(""), more) {
		name, _, _ := strings.Cut(pair, "=")
		env = append(env, name+"="+ts.Getenv(name))
	}
	return env
}

// cmdHeard is "heard". It puts in stdout what the last reply has for the model,
// as plain text.
func cmdHeard(ts *testscript.TestScript, _ bool, _ []string) {
	replies := ts.Value(conversationKey{}).(*conversation).replies
	printHeard(ts, replies[len(replies)-1:])
}

// cmdReplies is "replies". It is heard for all the script's replies so far.
func cmdReplies(ts *testscript.TestScript, _ bool, _ []string) {
	printHeard(ts, ts.Value(conversationKey{}).(*conversation).replies)
}

func printHeard(ts *testscript.TestScript, replies []string) {
	out := ts.Stdout()
	for _, reply := range replies {
		if refusal, context := hooktest.Heard(reply); refusal+context != "" {
			fmt.Fprintln(out, strings.TrimSpace(refusal+"\n\n"+context))
		}
	}
}
