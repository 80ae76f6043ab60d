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
	// Imports says that it has the text through @file lines.
	Imports bool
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

// textsLoadedWith returns the text of a file, which need not be a rule, and of its imports.
// Hosts differ on all but the plainest form of those, "@name.md" from the file's own directory.
func (p *Project) textsLoadedWith(file string) (texts []loadedText) {
	if !files.Within(p.top, file) || !p.disk.exists(file) {
		return nil
	}
	l := p.newLoader() // the file's problems stay with it
	r := l.read(file, Place{Dir: filepath.Dir(file)})
	if r == nil {
		return nil
	}
	isUnusual := func(ref reference) bool {
		return ref.file != filepath.Join(filepath.Dir(ref.in.File), ref.Name) || filepath.Ext(ref.Name) != ".md"
	}
	for i, reached := range l.appendWithImports(nil, r, nil) {
		if !slices.ContainsFunc(reached.route, isUnusual) {
			texts = append(texts, loadedText{InstructionFile{Path: file, Imports: i > 0}, reached.rule.Text()})
		}
	}
	return texts
}
