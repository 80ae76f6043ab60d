package e2e

import "aireadme/e2e/internal/rig"

// The ways in which a host falls short. The scenarios assert each of them.
var (
	afterWrite = degraded("after",
		"The host cannot refuse one call. The write lands, and the rule is in the very next request.")
	leaks      = degraded("**no**", "The host puts the file in the first request, and no hook learns of it.")
	unexpanded = degraded("name only", "Without a terminal the host sends the name of the file and not its content.")
	undo       = degraded("undo", "The change lands, and the model is told at once to undo it.")
	endsTask   = degraded("ends task", "The only way to stop the call is to end the task.")
	advice     = degraded("advice", "The command is not replaced. The model is told what to run instead.")
	firstTool  = degraded("first result", "The text comes with the first tool result, not with the first request.")
	nextTurn   = degraded("next turn",
		"The host ignores hooks at the end of a turn, so the text comes with the user's next message.")
	alternates = degraded("alternates",
		"The host may drop old text unannounced, so every second repetition is whole.")
	local    = degraded("`--local`", "The host ignores the shared hooks there. `init --local` reaches it.")
	yoloOnly = degraded("yolo mode",
		"Only yolo mode, the default of `cline PROMPT`, ends a turn with a tool that a hook can refuse. "+
			"With `--act` the turn ends.")
	early        = degraded("early", "No hook can keep a turn going, so the question comes with a tool result.")
	noLastAnswer = degraded("no answer",
		"The host does not tell a hook the model's last answer, so the checkpoint lacks it.")
	doubled = degraded("twice",
		"The host loads nested files only from the first 500 paths that it lists, so aireadme does not count on that.")
	global = degraded("`--global`",
		"The host looks for the project's hooks only where it starts. `init --global` reaches it.")
	makeUp  = degraded("made up", "The commit lands, and the model is told at once to run the step.")
	inWords = degraded("in words",
		"The host has no prompt that aireadme can use. The call is refused until the user answers `allow once`.")
	refused  = degraded("refused", "The host has no such prompt, and does not pass the user's answer to a hook.")
	replaced = degraded("replaced",
		"The host cannot say why it kept a message back, so the reason is sent in the message's place.")
	notInRun = degraded("not in `run`",
		"`opencode run` exits when the turn ends. There the text comes with the user's next message.")
	onTouch = degraded("on touch", "The rule comes when a tool first touches the file.")
)

// Why a scenario cannot be played.
var (
	noHolds       = impossible("no holds", "The host cannot refuse one call.")
	noPatches     = impossible("no patches", "The host has no patch tool.")
	noSubagents   = impossible("no", "Its subagents cannot write, and the host drops what a hook says to them.")
	noDenyRules   = impossible("no deny rules", "The host has none for commands.")
	nobodyAnswers = impossible("not run", "Without a terminal the host waits for an answer for ever.")
	sameFile      = impossible("same file", "`AGENTS.md` is the host's own file, as in the row above.")
	claudeOnly    = impossible("other files", "Measured only in Claude Code, which loads these files itself.")
)

var scenarios = []scenario{
	{"hold", "A first write waits for its rule; the repeat lands", hold, levels{rig.ClassicCline: afterWrite}},
	{"siblings", "Three writes in one message wait; the text comes once", siblings, levels{
		rig.ClassicCline: afterWrite,
	}},
	{"five-holds", "Five holds in a row do not end the task", fiveHolds, levels{rig.ClassicCline: noHolds}},
	{"patch", "A patch waits for the rules of all its files", patch, levels{
		rig.Claude: noPatches, rig.Gemini: noPatches, rig.ClassicCline: afterWrite,
	}},
	{"shell", "A shell write waits; `ls` and a commit message do not", shell, levels{rig.ClassicCline: afterWrite}},
	{"large-chain", "A chain of 25,000 characters precedes the write, whole", largeChain, levels{
		rig.ClassicCline: afterWrite,
	}},
	{"read-first", "After a read there is no hold, and 20 calls repeat nothing", readFirst, nil},
	{"start", "The root's rule is there from the start", start, levels{
		rig.Cline: firstTool, rig.ClassicCline: firstTool,
	}},
	{"soft", "Soft rules are named, nearest first, until read", soft, nil},
	{"fade", "A rule returns after 50,000 tokens, not after 30,000", fade, nil},
	{"short-form", "A long rule returns in its short form", shortForm, levels{rig.Gemini: alternates}},
	{"compaction", "A rule returns after a compaction", compaction, nil},
	{"changed-rule", "A changed rule is delivered again", changedRule, levels{rig.ClassicCline: afterWrite}},
	{"subagent", "A subagent gets what its parent has seen", subagent, levels{rig.ClassicCline: noSubagents}},
	{"mention", "An `@file` mention brings the file's rule", mention, levels{
		rig.Cline: onTouch, rig.Codex: onTouch,
	}},

	{"existing-files", "`AGENTS.md` and `.cursor/rules` hold and return", existingFiles, levels{
		rig.ClassicCline: afterWrite,
	}},
	{"native-file", "A nested file that the host may load itself comes once", nativeFile, levels{
		rig.ClassicCline: doubled,
	}},
	{"shared-file", "So does an `AGENTS.md` that the host's own file links to, copies or imports", sharedFile, levels{
		rig.Cline: sameFile, rig.ClassicCline: sameFile, rig.Codex: sameFile, rig.Copilot: sameFile,
		rig.OpenCode: sameFile, rig.OpenCode2: sameFile,
	}},
	{"long-conversation", "90 KB of `CLAUDE.md` cost under 5,000 tokens in 200,000", longConversation, levels{
		rig.Cline: claudeOnly, rig.ClassicCline: claudeOnly, rig.Codex: claudeOnly,
		rig.Gemini: claudeOnly, rig.Copilot: claudeOnly, rig.OpenCode: claudeOnly, rig.OpenCode2: claudeOnly,
	}},

	{"secrets", "A secret's value is in no request", secrets, levels{rig.ClassicCline: endsTask}},
	{"secret-mention", "An `@file` mention of a secret is kept back", secretMention, levels{
		rig.Cline: leaks, rig.Codex: unexpanded, rig.Copilot: unexpanded,
		rig.OpenCode: replaced, rig.OpenCode2: replaced,
	}},
	{"forbid", "A forbidden line does not reach the disk", forbid, levels{rig.ClassicCline: undo}},
	{"protect", "A protected file does not change", protect, levels{rig.ClassicCline: undo}},
	{"script", "A script's change to a protected file is told, and stops the commit", script, levels{
		rig.ClassicCline: undo,
	}},
	{"forbidden-command", "A forbidden command does not run", forbiddenCommand, levels{rig.ClassicCline: endsTask}},
	{"ask", "What needs consent goes to the host's prompt, and never runs unasked", ask, levels{
		rig.Cline: refused, rig.ClassicCline: endsTask, rig.Codex: inWords, rig.Gemini: inWords,
		rig.OpenCode: inWords, rig.OpenCode2: inWords,
	}},
	{"before-commit", "A commit waits until its step has passed, also behind a pipe", beforeCommit, levels{
		rig.ClassicCline: makeUp,
	}},
	{"rewrite", "A rewritten command runs", rewrite, levels{rig.ClassicCline: advice, rig.Codex: advice}},
	{"run-write", "A linter's complaint follows a write", runOnWrite, nil},
	{"run-stop", "A linter's complaint keeps the turn going", runOnStop, levels{
		rig.Cline: yoloOnly, rig.ClassicCline: nextTurn, rig.OpenCode: notInRun,
	}},
	{"untrusted", "Commands that the user has not trusted do not run", untrusted, nil},

	{"checkpoint", "A new conversation gets the checkpoint", checkpoint, levels{
		rig.Copilot: noLastAnswer, rig.Cline: firstTool,
	}},
	{"lessons", "After friction the model is asked for lessons, once", lessons, levels{
		rig.Cline: yoloOnly, rig.ClassicCline: early, rig.OpenCode: notInRun,
	}},

	{"permission-prompt", "The host still asks for permission", permissionPrompt, levels{
		rig.ClassicCline: nobodyAnswers,
	}},
	{"deny-rule", "The user's deny rules still apply", denyRule, levels{rig.Cline: noDenyRules}},
	{"twice", "Registered twice, a rule comes once", twice, levels{rig.ClassicCline: afterWrite}},
	{"own-hook", "The user's own hook keeps running", ownHook, levels{rig.ClassicCline: afterWrite}},
	{"subdirectory", "It works from a subdirectory", subdirectory, levels{
		rig.Claude: local, rig.Gemini: global, rig.ClassicCline: global,
	}},
	{"no-binary", "Without the binary the task completes", noBinary, nil},
}
