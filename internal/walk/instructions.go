package walk

import (
	"path/filepath"
	"slices"

	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
	"aireadme/internal/rule/foreign"
)

// An InstructionFile is a file such as CLAUDE.md, which a host may load by itself. One
// that holds or imports a rule's text spares the hook sending that rule.
type InstructionFile struct {
	Path string
	// Imports says that it has the text through @file lines, and Punctuated that one of
	// them has punctuation right after the name.
	Imports, Punctuated bool
}

// A loadedText is one text that a host gets when it loads a file.
type loadedText struct {
	via  InstructionFile
	text string
}

// InstructionFiles returns the rule's own files, and those that link to it, copy it or
// import it. They include other tools' files in its directory, whether the
// configuration names those or not.
func (p *Project) InstructionFiles(r *rule.Rule) []InstructionFile {
	var found []InstructionFile
	own := append([]string{r.File}, r.Copies...)
	for _, file := range own {
		found = append(found, InstructionFile{Path: file})
	}
	others := slices.Clone(r.Importers)
	for _, name := range foreign.FilePaths() {
		others = append(others, filepath.Join(r.Dir, name))
	}
	whole := r.Whole()
	for _, file := range others {
		if slices.Contains(own, file) {
			continue
		}
		_, known := p.loaded[file]
		if !known {
			p.loaded[file] = p.textsLoadedWith(file)
		}
		for _, loaded := range p.loaded[file] {
			if loaded.text == whole {
				found = append(found, loaded.via)
			}
		}
	}
	return found
}

// TextOf returns the text that a host gets of an instruction file, or "" if the
// project has no such file.
func (p *Project) TextOf(file string) string {
	r := p.readInstructions(p.newLoader(), file)
	if r != nil {
		return r.Text()
	}
	return ""
}

// readInstructions reads a file that need not be a rule. Its problems stay with the loader.
func (p *Project) readInstructions(l *loader, file string) *rule.Rule {
	if !files.Within(p.top, file) || !p.disk.exists(file) {
		return nil
	}
	return l.read(file, Place{Dir: filepath.Dir(file)})
}

// textsLoadedWith returns the text of a file and of its imports. It leaves out
// an import that a host may not follow.
func (p *Project) textsLoadedWith(file string) []loadedText {
	l := p.newLoader()
	r := p.readInstructions(l, file)
	if r == nil {
		return nil
	}
	var texts []loadedText
	for _, reached := range l.withImports(r) {
		if !everyHostFollows(reached) {
			continue
		}
		via := InstructionFile{
			Path:       file,
			Imports:    len(reached.route) > 0,
			Punctuated: slices.ContainsFunc(reached.route, isPunctuated),
		}
		texts = append(texts, loadedText{via, reached.rule.Text()})
	}
	return texts
}

// everyHostFollows reports whether every tool that knows @file lines would follow
// each of those that lead to an imported rule. Tools differ on all but the plainest form.
func everyHostFollows(reached reachedRule) bool {
	found := reached.rule
	for _, ref := range slices.Backward(reached.route) {
		dir := filepath.Dir(ref.in.File)
		// In a linked file, some start at the link and others at its target.
		startsAtFile := filepath.Dir(ref.in.Real) == dir && found.File == filepath.Join(dir, ref.Name)
		if !startsAtFile || !foreign.IsPortableImport(ref.Mention) {
			return false
		}
		found = ref.in
	}
	return len(reached.route) <= foreign.PortableImportDepth
}

func isPunctuated(ref reference) bool { return ref.Word != "@"+ref.Name }
