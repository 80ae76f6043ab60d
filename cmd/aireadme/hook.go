package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"aireadme/adapters/claudemod"
	"aireadme/internal/engine"
	"aireadme/internal/engine/hook"
	"aireadme/internal/engine/mod"
	"aireadme/internal/hookio"
	"aireadme/internal/install"
	"aireadme/internal/store"
)

// stdinWait is how long a host may be idle while it hands over an event.
const stdinWait = 3 * time.Second

// hookCommand serves help and completion only: run calls runHook directly, since
// building the commands would add to every tool call, and a usage error's exit
// status would refuse the call.
func hookCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "hook HOST",
		Short: "Answer one event of a coding agent (its hooks run this)",
		Long: `Read one event as JSON on standard input and write the reply, if there is one,
on standard output. The exit status is always 0. AIREADME_DISABLE=1 turns
it off.

Hosts: ` + strings.Join(hookNames(), ", "),
		Example:   "  aireadme hook claude < event.json",
		ValidArgs: hookNames(),
		Run:       func(cmd *cobra.Command, _ []string) { _ = cmd.Help() },
	}
}

func hookNames() (names []string) {
	for _, h := range hosts() {
		names = append(names, h.name)
	}
	return names
}

func isHookCall(args []string) bool {
	return len(args) >= 2 && args[0] == "hook" && args[1] != "-h" && args[1] != "--help"
}

// runHook never fails: whatever goes wrong, the agent's call goes through.
func runHook(name string) {
	for _, h := range hosts() {
		if h.name == name {
			serve(h, os.Stdin, os.Stdout)
			return
		}
	}
	known := strings.Join(hookNames(), ", ")
	fmt.Fprintf(os.Stderr, "aireadme: unknown host %q\nhint: this version knows %s\n", name, known)
}

func turnedOff() bool {
	off := os.Getenv("AIREADME_DISABLE")
	return off != "" && off != "0"
}

func serve(h host, in io.Reader, out io.Writer) {
	arrived := time.Now()
	x := exchange{host: h, out: out}
	// Even when turned off, take the event: a host may fail on a closed pipe.
	stdin := &impatientReader{in: in}
	payload, err := hookio.ReadObject(stdin)
	if err != nil && (stdin.begun || h.isBorrowed == nil || !h.isBorrowed()) {
		recordMiss(h, "", err.Error())
	}
	if errors.Is(err, hookio.ErrNoObject) || !stdin.begun || turnedOff() && (err != nil || h.adapter == nil) {
		return
	}

	defer func() {
		cause := recover()
		if cause != nil {
			recordMiss(h, x.event, "aireadme had an internal error")
			x.letThrough(fmt.Sprint("internal error: ", cause))
		}
	}()
	switch {
	case err != nil:
		x.letThrough(err.Error())
	case h.adapter == nil:
		x.answerMod(payload, arrived)
	default:
		x.answerEvent(payload, arrived)
	}
}

// An exchange is one payload of a host, and the one answer to it.
type exchange struct {
	host     host
	out      io.Writer
	session  string
	event    string // the host's name for it
	answered bool
}

// errIdle ends an event that a host has stopped sending without closing stdin.
var errIdle = errors.New("the host sent no whole event, and then nothing for 3 seconds")

// An impatientReader gives up on a read after stdinWait. A read of stdin cannot be
// interrupted, so it goes on until the process ends.
type impatientReader struct {
	in    io.Reader
	begun bool
}

func (r *impatientReader) Read(buf []byte) (int, error) {
	var n int
	done := make(chan error, 1)
	go func() {
		var err error
		n, err = r.in.Read(buf)
		done <- err
	}()
	select {
	case err := <-done:
		r.begun = r.begun || n > 0
		return n, err
	case <-time.After(stdinWait):
		return 0, errIdle
	}
}

func (x *exchange) answerEvent(payload string, arrived time.Time) {
	ev := x.host.adapter.Decode(payload)
	ev.Host = x.host.name
	if x.host.registration != nil {
		ev.Registration = install.Inspector(x.host.registration)
	}
	x.session = ev.Session
	x.event = ev.Name
	send := func(reply hookio.Reply) error { return x.print(x.host.adapter.Encode(ev, reply)) }
	// Some hosts need an answer even if it says nothing, and even after a panic.
	defer func() {
		if !x.answered {
			_ = send(hookio.Reply{}) // there is nobody else to tell
		}
	}()
	if !turnedOff() {
		engine.Handle(ev, arrived, send)
	}
}

func (x *exchange) answerMod(payload string, arrived time.Time) {
	request := claudemod.Decode(payload)
	request.Event.Host = x.host.name
	x.session = request.Event.Session
	mod.Handle(request, arrived, func(reply hookio.ModReply) error { return x.print(claudemod.Encode(reply)) })
}

func (x *exchange) print(answer []byte) error {
	if len(answer) == 0 {
		return nil
	}
	x.answered = true
	_, err := x.out.Write(answer)
	return err
}

// letThrough tells the user, once in a conversation, that the hook has failed.
func (x *exchange) letThrough(why string) {
	notice := "aireadme: a call went through without rules or guards: " + why
	fmt.Fprintln(os.Stderr, notice)
	if x.answered || (x.session != "" && !store.Once(x.session, notice)) {
		return
	}
	// If even this cannot be printed, standard error has had it.
	if x.host.adapter == nil {
		_ = x.print(claudemod.Encode(hookio.ModReply{Notice: notice}))
	} else {
		_ = x.print(x.host.adapter.Encode(hookio.Event{}, hookio.Reply{Notice: notice}))
	}
}

// recordMiss leaves a trace, for doctor, of an event that never reached the engine's steps.
func recordMiss(h host, event, cause string) {
	if !turnedOff() {
		hook.RecordMiss(h.name, event, "", cause)
	}
}
