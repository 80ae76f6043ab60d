package main

import (
	"fmt"
	"os"
	"strings"

	"aireadme/internal/platform/term"
)

const columns = 80

// play prints the scenes, with what quote takes from each of the hook's replies.
func play(out *term.Printer, binary, shop string, scenes []scene, quote func(result) string) error {
	scratch, err := os.MkdirTemp("", "aireadme-demo")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	h, err := newHost(binary, shop, scratch)
	if err != nil {
		return err
	}
	for i, s := range scenes {
		if i > 0 {
			out.Printf("\n")
		}
		out.Printf("%s\n\n", out.Paint(term.Bold, fmt.Sprintf("%d. %s", i+1, s.title)))
		h.tokens += s.grown
		for _, c := range s.calls {
			result, err := h.perform(c)
			if err != nil {
				return err
			}
			show(out, c, result, quote(result))
		}
	}
	return nil
}

func wholeReply(r result) string { return r.told }

func show(out *term.Printer, c call, r result, quoted string) {
	verdict := out.Paint(term.Green, "passes")
	switch {
	case r.stopped:
		verdict = out.Paint(term.Red, "stopped")
	case r.told == "":
		verdict = out.Paint(term.Green, "passes in silence")
	}
	head := out.Paint(term.Cyan, "> "+c.action+" "+c.args[0])
	out.Printf("%s%s\n", term.Pad(head+" ", out.Width-term.Width(verdict)), verdict)
	if quoted == "" {
		return
	}
	bar := out.Paint(term.Dim, "  │") + " "
	for line := range strings.SplitSeq(quoted, "\n") {
		style := term.Plain
		if strings.HasPrefix(line, "===") {
			style = term.Yellow
		}
		out.Hang(bar, bar, style, line)
	}
}
