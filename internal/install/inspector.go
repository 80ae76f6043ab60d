package install

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// An Inspector tells the running hook whether its host will go on calling it, so that
// the agent cannot switch it off. It makes the [Host] only when it is asked.
type Inspector func() Host

// MayInclude implements [hookio.Registration]. It knows the endings of settings, scripts and plugins.
func (Inspector) MayInclude(path string) bool {
	ending := strings.ToLower(filepath.Ext(strings.TrimLeft(filepath.Base(path), ".")))
	return slices.Contains([]string{"", ".json", ".jsonc", ".toml", ".js", ".ps1", ".sh"}, ending)
}

// Paths returns the places of the host's entries, and the settings that could turn them off.
func (host Inspector) Paths(roots []string) []string {
	h := host()
	sites := sitesAt(roots)
	paths := h.everyPlace(sites)
	for _, s := range sites {
		paths = append(paths, s.InRoot(LauncherDir).Path())
		// To learn which settings matter, the host's functions are run with a reader that notes the paths.
		s.pretend = func(path string) (string, bool) {
			paths = append(paths, path)
			return "", true
		}
		h.offSettings(s)
		h.HasPlugin(s)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Faults returns what keeps the host from calling the hook, if some files held other texts.
func (host Inspector) Faults(roots []string, pretend func(path string) (string, bool)) (faults []string) {
	h := host()
	sites := sitesAt(roots)
	hasPlugin := false
	var launchers []string
	for _, s := range sites {
		s.pretend = pretend
		faults = append(faults, h.offSettings(s)...)
		hasPlugin = hasPlugin || h.HasPlugin(s)
		launchers = append(launchers, s.InRoot(LauncherDir).Path())
	}
	if hasPlugin {
		return faults
	}
	places := h.everyPlace(sites)
	faults = append(faults, h.entryFaults(places, pretend)...)
	if (Registration{Entries: h.entriesAt(places, nil)}).UsesLauncher() {
		faults = append(faults, Launcher(h).entryFaults(launchers, pretend)...)
	}
	return faults
}

// entryFaults returns what is wrong with the entries at some places. An entry that init would
// write otherwise may stay as it is, but the agent may not make one.
func (h Host) entryFaults(places []string, pretend func(path string) (string, bool)) (faults []string) {
	onDisk, entries := h.entriesAt(places, nil), h.entriesAt(places, pretend)
	for _, e := range h.Events {
		runs := func(entry Entry) bool { return entry.Event == e.Name && !entry.OtherSystem && !entry.NotExecutable }
		isIntact := func(entry Entry) bool {
			isSame := func(old Entry) bool { return old.Event == entry.Event && old.Text == entry.Text }
			isFromInit := entry.Current && !entry.HasOwnKeys
			return runs(entry) && !entry.Broken && (isFromInit || slices.ContainsFunc(onDisk, isSame))
		}
		if !e.Optional && !slices.ContainsFunc(entries, runs) {
			faults = append(faults, fmt.Sprintf("%s has no working entry for %s", h.Title, e.Name))
		}
		if !e.Optional && !slices.ContainsFunc(entries, isIntact) {
			faults = append(faults, fmt.Sprintf("the entry for %s is not as aireadme wrote it", e.Name))
		}
	}
	return faults
}

func (h Host) entriesAt(places []string, pretend func(path string) (string, bool)) (entries []Entry) {
	for _, place := range places {
		// What cannot be read has no working entries.
		found, _ := h.Format.read(target{Host: h, site: Site{pretend: pretend}, path: place})
		entries = append(entries, found...)
	}
	return entries
}

// IsCutBy reports whether a command turns the hook off, as "claude plugin disable" does.
func (host Inspector) IsCutBy(program string, args []string) bool {
	isAbsent := func(word string) bool {
		isWord := func(arg string) bool { return arg == word || strings.HasPrefix(arg, word+"@") }
		return !slices.ContainsFunc(args, isWord)
	}
	return slices.ContainsFunc(host().OffCommands, func(command string) bool {
		words := strings.Fields(command)
		return words[0] == program && !slices.ContainsFunc(words[1:], isAbsent)
	})
}

func sitesAt(roots []string) (sites []Site) {
	home, _ := os.UserHomeDir()
	for _, root := range roots {
		sites = append(sites, Site{Root: root, Home: home, InHook: true})
	}
	return sites
}

// everyPlace returns the places of all scopes, and that of the script which has run the hook.
func (h Host) everyPlace(sites []Site) (paths []string) {
	for _, s := range sites {
		for _, scope := range []Scope{Project, Local, Global} {
			for _, place := range h.places(s, scope) {
				paths = append(paths, place.Path())
			}
		}
	}
	script := os.Getenv(ScriptVariable)
	if filepath.IsAbs(script) {
		paths = append(paths, filepath.Dir(script))
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// HasPlugin reports whether an enabled plugin registers the hook.
func (h Host) HasPlugin(s Site) bool { return h.Plugin != nil && h.Plugin(s) != "" }

// offSettings returns a clause for each setting that turns the hook off.
func (h Host) offSettings(s Site) (clauses []string) {
	for _, off := range h.SwitchesIn(s) {
		key := strings.TrimRight(off.Key, ".0123456789") // a position in a list may shift
		clauses = append(clauses, fmt.Sprintf("%s in %s turns hooks off", key, s.Short(off.File)))
	}
	return clauses
}

// SwitchesIn returns the host's settings that now turn the hook off.
func (h Host) SwitchesIn(s Site) []Switch {
	if h.Switches == nil {
		return nil
	}
	return h.Switches(s)
}
