// Command dist builds what a release consists of: for each platform an archive, an
// npm package and a Python wheel, the npm package that picks among those, and one that
// holds them all. It publishes nothing. The same commit and the same Go give the same bytes.
//
// Run it at the root of the repository, as "make dist" does.
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"aireadme"
)

const summary = "Rules kept beside the code, delivered to a coding agent before its write lands"

// A platform is one system and processor, as each ecosystem spells them.
type platform struct {
	goos, goarch  string
	npmOS, npmCPU string
	// wheel holds the wheel's platform tags. A static binary suits any C library,
	// and Go needs macOS 12.
	wheel string
}

var platforms = []platform{
	{"linux", "amd64", "linux", "x64", "manylinux2014_x86_64.manylinux_2_17_x86_64.musllinux_1_1_x86_64"},
	{"linux", "arm64", "linux", "arm64", "manylinux2014_aarch64.manylinux_2_17_aarch64.musllinux_1_1_aarch64"},
	{"darwin", "amd64", "darwin", "x64", "macosx_12_0_x86_64"},
	{"darwin", "arm64", "darwin", "arm64", "macosx_12_0_arm64"},
	{"windows", "amd64", "win32", "x64", "win_amd64"},
	{"windows", "arm64", "win32", "arm64", "win_arm64"},
}

// A file is one that goes into an archive, or into the output directory.
type file struct {
	name       string
	data       []byte
	executable bool
}

// A build is what every kind of package holds for one platform.
type build struct {
	platform
	binary, licences file
}

func main() {
	out := flag.String("out", "dist", "the `directory` to write to")
	native := flag.Bool("native", false, "build for this machine's platform only")
	tag := flag.String("tag", "", "the git tag of the release, which must be \"v\" and the version")
	flag.Parse()
	if err := run(*out, *native, *tag); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func run(out string, native bool, tag string) error {
	if tag != "" && tag != "v"+aireadme.Version() {
		return fmt.Errorf("the tag is %s, but the version is %s; set it in plugin/.claude-plugin/plugin.json",
			tag, aireadme.Version())
	}
	docs, err := readDocs()
	if err != nil {
		return err
	}
	var products []file
	var builds []build
	for _, p := range platforms {
		if native && (p.goos != runtime.GOOS || p.goarch != runtime.GOARCH) {
			continue
		}
		fmt.Fprintf(os.Stderr, "building for %s/%s\n", p.goos, p.goarch)
		b, err := p.build()
		if err != nil {
			return fmt.Errorf("%s/%s: %w", p.goos, p.goarch, err)
		}
		builds = append(builds, b)
		products = append(products, b.archive(docs), b.npmPackage(), b.wheelPackage(docs))
	}
	return write(out, append(products, npmCommandPackage(docs), npmBundle(docs, builds)))
}

// goCommand runs the go command for the platform, and returns what it printed.
func (p platform) goCommand(args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+p.goos, "GOARCH="+p.goarch)
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	return strings.TrimSpace(string(out)), err
}

func (p platform) build() (build, error) {
	dir, err := os.MkdirTemp("", "aireadme-dist")
	if err != nil {
		return build{}, err
	}
	defer os.RemoveAll(dir)
	b := build{platform: p, binary: file{name: "aireadme", executable: true}}
	if p.goos == "windows" {
		b.binary.name += ".exe"
	}
	path := filepath.Join(dir, b.binary.name)
	if _, err := p.goCommand("build", "-trimpath", "-ldflags=-s -w", "-o", path, "./cmd/aireadme"); err != nil {
		return build{}, err
	}
	var readErr error
	b.binary.data, readErr = os.ReadFile(path)
	b.licences, err = p.licences()
	return b, errors.Join(readErr, err)
}

// docs are the repository's own files that packages carry.
type docs struct {
	manual                    []file
	schema, readme, npmScript file
}

func readDocs() (docs, error) {
	var errs []error
	read := func(path, name string) file {
		data, err := os.ReadFile(path)
		errs = append(errs, err)
		return file{name: name, data: data}
	}
	d := docs{
		schema:    read("aireadme.schema.json", "aireadme.schema.json"),
		readme:    read("packaging/README.md", "README.md"),
		npmScript: read("packaging/npm/aireadme.js", npmScriptPath),
	}
	d.npmScript.executable = true
	pages, _ := filepath.Glob("docs/[a-z]*.*") // not this project's rule file; the pattern is well formed
	for _, path := range append([]string{"README.md", "CHANGELOG.md"}, pages...) {
		d.manual = append(d.manual, read(path, filepath.ToSlash(path)))
	}
	return d, errors.Join(errs...)
}

// write puts the products into a directory, with a list of their checksums.
func write(dir string, products []file) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	var checksums []byte
	for _, f := range products {
		checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(f.data), f.name)
	}
	for _, f := range append(products, file{name: "checksums.txt", data: checksums}) {
		path := filepath.Join(dir, f.name)
		if err := os.WriteFile(path, f.data, 0o666); err != nil {
			return err
		}
		fmt.Println(path)
	}
	return nil
}
