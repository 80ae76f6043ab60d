package files

import (
	"math/rand/v2"
	"path/filepath"
	"testing"
)

func TestRel(t *testing.T) {
	tests := []struct {
		name, dir, path, want string
		inside                bool
	}{
		{"the directory itself", "/src/app", "/src/app", ".", true},
		{"a file below", "/src/app", "/src/app/a/b.go", "a/b.go", true},
		{"a sibling with the same prefix", "/src/app", "/src/app2", "", false},
		{"the parent", "/src/app", "/src", "", false},
		{"a name that starts with dots", "/src", "/src/..data", "..data", true},
		{"a way out through dots", "/src/app", "/src/app/../lib", "", false},
		{"a name that Windows reserves", "/src", "/src/aux", "aux", true},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			got, inside := Rel(filepath.FromSlash(test.dir), filepath.FromSlash(test.path))
			if got != test.want || inside != test.inside {
				t.Errorf("got %q, %v", got, inside)
			}
		})
	}
}

func TestRelAgreesWithTheLibrary(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "b", ".", "..", "/", string(filepath.Separator)}
	dir, answered := t.TempDir(), 0
	for range 5000 {
		path := dir
		for range random.IntN(7) {
			path += pieces[random.IntN(len(pieces))]
		}
		got, ok := Rel(dir, path)
		if !ok {
			continue
		}
		answered++
		if want, err := filepath.Rel(dir, path); err != nil || got != filepath.ToSlash(want) {
			t.Fatalf("%s: got %q, want %q (%v)", path, got, want, err)
		}
	}
	if answered == 0 {
		t.Error("no path lay inside")
	}
}
