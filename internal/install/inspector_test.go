package install

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestEntriesThatNeedTheLauncherFailWithoutIt(t *testing.T) {
	site := Site{Root: t.TempDir()}
	host := Host{
		Name: "test", Events: []Event{{Name: "Before"}},
		Format: Settings{Commands: []CommandKey{{Key: "command", Shell: POSIX}}},
		Path:   "hooks.json", GlobalPlaces: func(Site) []Place { return nil },
	}
	for _, h := range []Host{host, Launcher()} {
		changes, err := h.Format.write(target{h, site, Project, site.InRoot(h.Path).Path()}, Packaged)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range changes {
			if os.MkdirAll(filepath.Dir(c.Path), 0o700) != nil || os.WriteFile(c.Path, []byte(c.New), 0o700) != nil {
				t.Fatalf("cannot write %s", c.Path)
			}
		}
	}
	inspector := Inspector(func() Host { return host })
	script := filepath.Join(site.Root, Packaged+".sh")
	faultsWith := func(text string) []string {
		return inspector.Faults([]string{site.Root}, func(path string) (string, bool) { return text, path == script })
	}
	if faults := faultsWith(site.Read(script)); faults != nil {
		t.Errorf("with the launcher as it is: %q", faults)
	}
	for _, text := range []string{"", "exit\n" + site.Read(script)} {
		if faults := faultsWith(text); len(faults) == 0 || !strings.Contains(faults[0], "hook.sh") {
			t.Errorf("with a launcher of %d bytes: %q", len(text), faults)
		}
	}
}
