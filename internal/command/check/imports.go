package check

import (
	"fmt"
	"path/filepath"
	"strings"

	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
)

// imports reports the @file mentions that pull nothing in. Whether one does is
// for the loader's own resolver to say.
func (l *ruleLinter) imports() {
	for _, m := range l.content.Mentions() {
		target := l.project.MentionedFile(l.rule, m)
		switch {
		case target != "" && m.MayBeImport() && rule.IsMarkdown(target):
			continue
		case target != "":
			l.notImported(m, target)
		case rule.IsMarkdown(m.Name):
			l.missingImport(m)
		}
	}
}

// notImported reports a mention of a real file that the loader does not take.
func (l *ruleLinter) notImported(m rule.Mention, target string) {
	cause, cure := "is not Markdown", "quote what matters of it, or drop the @ and tell the agent to read it"
	if rule.IsMarkdown(target) {
		cause, cure = "lacks its ending", "write @"+m.Name+filepath.Ext(target)
	}
	l.warnAt(l.content.LineOf(m.Offset), diag.IgnoredImport,
		fmt.Sprintf("@%s %s, so the model gets only its name", m.Name, cause), cure)
}

func (l *ruleLinter) missingImport(m rule.Mention) {
	if strings.HasPrefix(m.Name, "~") || !files.Within(l.Root, filepath.Join(filepath.Dir(l.rule.Real), m.Name)) {
		l.warnAt(l.content.LineOf(m.Offset), diag.IgnoredImport,
			fmt.Sprintf("@%s lies outside the project, so the model gets only its name", m.Name),
			"copy the file into the project")
		return
	}
	if l.mayBeAbsent(m.Name) {
		return
	}
	l.dead(m.Offset, DeadLink, fmt.Sprintf("the import @%s leads to no file", m.Name), m.Name)
	whole := l.files.pathEndingIn(m.Name)
	if whole != "" {
		l.Findings[len(l.Findings)-1].Cure = "write its whole path: @" + whole
	}
}
