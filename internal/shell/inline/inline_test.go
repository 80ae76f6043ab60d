package inline

import (
	"path/filepath"
	"testing"

	"aireadme/internal/shell/core"
)

// The effects are tested in package shell, against real Python and Node.
func FuzzFollow(f *testing.F) {
	f.Add("from os import remove as r\ndef f(p, *a, q='x'):\n  with open(f'{p}/a', 'w') as o: o.write(q)\n" +
		"for k, v in {'a': [1]}.items(): f(k)\n[r(p) for p in sys.argv[1:] if p]\nx = lambda: Path('a') / r'b\\''")
	f.Add("import a, {b as c} from 'fs'\nconst {d} = require('fs'), e = /['/]/g\n" +
		"for (const [k] of [[`${e}`]]) { if (k) c(k); else break }\n[1].map(async x => a.rm(x))\nfunction g(y = 1) {}")
	f.Add("function a b {}\na()")
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, code string) {
		for _, language := range []Language{Python, JavaScript} {
			line := core.NewLine(dir)
			Follow(line, language, code, []string{"-", "a"})
			accesses, _ := line.Finish(nil)
			for _, access := range accesses {
				if !filepath.IsAbs(access.Path) || !core.IsKnown(access.Path+access.From) {
					t.Errorf("bad access %+v", access)
				}
			}
		}
	})
}
