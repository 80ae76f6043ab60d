package main

import (
	"encoding/json"
	"strings"

	"aireadme"
)

// Users install the package "aireadme". It depends on one package for each
// platform, of which a package manager takes the one that fits. No package has an
// install script. The launcher in internal/install knows this layout.

const npmScriptPath = "bin/aireadme.js"

type npmManifest struct {
	Name                 string            `json:"name"`
	Version              string            `json:"version"`
	Description          string            `json:"description"`
	Bin                  map[string]string `json:"bin,omitempty"`
	OptionalDependencies map[string]string `json:"optionalDependencies,omitempty"`
	BundleDependencies   []string          `json:"bundleDependencies,omitempty"`
	OS                   []string          `json:"os,omitempty"`
	CPU                  []string          `json:"cpu,omitempty"`
	// PreferUnplugged keeps Yarn from leaving the binary in a zip file.
	PreferUnplugged bool `json:"preferUnplugged,omitempty"`
}

func (p platform) npmName() string { return "@aireadme/" + p.npmOS + "-" + p.npmCPU }

func (b build) npmPackage() file {
	manifest := npmManifest{
		Name:            b.npmName(),
		Description:     "The binary of aireadme for " + b.npmOS + " on " + b.npmCPU,
		OS:              []string{b.npmOS},
		CPU:             []string{b.npmCPU},
		PreferUnplugged: true,
	}
	return manifest.pack(b.binary, b.licences)
}

// npmCommandPackage names every platform, so that a lockfile made on one serves the others.
func npmCommandPackage(d docs) file {
	manifest := npmManifest{
		Name:                 "aireadme",
		Description:          summary,
		Bin:                  map[string]string{"aireadme": npmScriptPath},
		OptionalDependencies: map[string]string{},
	}
	for _, p := range platforms {
		manifest.OptionalDependencies[p.npmName()] = aireadme.Version()
	}
	return manifest.pack(d.npmScript, d.readme, d.schema)
}

// npmBundle returns the package "aireadme" with the binaries inside, for a project that commits it. As
// separate files they could not be development dependencies: npm refuses one that is for another platform.
func npmBundle(d docs, builds []build) file {
	manifest := npmManifest{
		Name:                 "aireadme",
		Description:          summary,
		Bin:                  map[string]string{"aireadme": npmScriptPath},
		OptionalDependencies: map[string]string{},
		PreferUnplugged:      true,
	}
	files := []file{d.npmScript, d.readme, d.schema}
	for _, b := range builds {
		manifest.OptionalDependencies[b.npmName()] = aireadme.Version()
		manifest.BundleDependencies = append(manifest.BundleDependencies, b.npmName())
		for _, f := range []file{npmManifest{Name: b.npmName(), Description: summary}.file(), b.binary, b.licences} {
			f.name = "node_modules/" + b.npmName() + "/" + f.name
			files = append(files, f)
		}
	}
	bundle := manifest.pack(files...)
	bundle.name = "aireadme_" + aireadme.Version() + "_npm.tgz"
	return bundle
}

func (m npmManifest) file() file {
	m.Version = aireadme.Version()
	text, err := json.MarshalIndent(m, "", "  ")
	must(err)
	return file{name: "package.json", data: append(text, '\n')}
}

// pack returns the tarball, under the name that "npm pack" would give it.
func (m npmManifest) pack(files ...file) file {
	return file{
		name: strings.NewReplacer("@", "", "/", "-").Replace(m.Name) + "-" + aireadme.Version() + ".tgz",
		data: tarballOf("package/", append([]file{m.file()}, files...)),
	}
}
