package check

import (
	"fmt"
	"path/filepath"

	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
)

// imports reports the @file mentions that pull nothing in. Whether one does is
// for the loader's own resolver to say.
func (l *ruleLinter) imports() {
	for _, m := range l.content.Mentions() {
		ignored := func(cause, cure string) {
			message := fmt.Sprintf("@%s %s, so the model gets only its name", m.Name, cause)
			l.warnAt(l.content.LineOf(m.Offset), diag.IgnoredImport, message, cure)
		}
		switch target := l.project.MentionedFile(l.rule, m); {
		case target != "" && !rule.IsMarkdown(target):
			ignored("is not Markdown", "quote what matters of it, or drop the @ and tell the agent to read it")
		case target != "" && !m.MayBeImport():
			ignored("lacks its ending", "write @"+m.Name+filepath.Ext(target))
		case target != "" || !rule.IsMarkdown(m.Name):
		case m.Name[0] == '~' || !files.Within(l.Root, filepath.Join(filepath.Dir(l.rule.Real), m.Name)):
			ignored("lies outside the project", "copy the file into the project")
		case !l.mayBeAbsent(m.Name):
			l.dead(m.Offset, DeadLink, fmt.Sprintf("the import @%s leads to no file", m.Name), m.Name)
			if whole := l.pathEndingIn(m.Name); whole != "" {
				l.Findings[len(l.Findings)-1].Cure = "write its whole path: @" + whole
			}
		}
	}
}
