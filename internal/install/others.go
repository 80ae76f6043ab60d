package install

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"aireadme/internal/platform/files"
)

// OtherRuleHooks returns a sentence for each hook of the user's that mentions aireadme's rule
// files, in its command or in its script. Such a hook most likely delivers them too.
func (h Host) OtherRuleHooks(s Site) (notes []string) {
	const ruleFiles = "_ai_readme"
	var found []string
	for _, place := range h.everyPlace([]Site{s}) {
		commands := s.ReadJSON(place).Get("hooks").Raw
		if strings.Contains(commands, ruleFiles) {
			found = append(found, place)
		}
		scripts, _ := fs.Glob(os.DirFS(place), "*") // some hosts keep a directory of them
		for i, name := range scripts {
			scripts[i] = filepath.Join(place, name)
		}
		// A script's path follows "~" or a variable, or else starts at the root.
		for _, word := range regexp.MustCompile(`[\w./-]+`).FindAllString(commands, -1) {
			_, afterVariable, _ := strings.Cut(word, "/")
			scripts = append(scripts, filepath.Join(s.Root, word), filepath.Join(s.Root, afterVariable),
				filepath.Join(s.Home, afterVariable), filepath.Join("/", word))
		}
		for _, script := range scripts {
			text, _ := files.Read(script, 1<<20) // most words name no file
			if strings.Contains(text, ruleFiles) && filepath.Ext(script) != ".md" {
				found = append(found, script)
			}
		}
	}
	slices.Sort(found)
	for _, path := range slices.Compact(found) {
		notes = append(notes, "Another hook, in "+s.Short(path)+", mentions "+ruleFiles+" files. "+
			"If it delivers them too, remove it, or "+h.Title+" gets each rule twice.")
	}
	return notes
}
