package adopt

import (
	"path/filepath"
	"unicode/utf8"

	"aireadme/internal/config"
	"aireadme/internal/install"
)

// Plan plans to add the proposal to the configuration of the project at the site.
// A nil proposal adds nothing.
func (p *Proposal) Plan(site install.Site, scope install.Scope) (install.Plan, error) {
	file := filepath.Join(site.Root, config.Name)
	return install.Configure(site, scope, config.Name, func(text string) (string, error) {
		if fault, unread := config.Unread(site.Root); unread {
			return "", &install.Error{Path: file, Line: fault.Line, Problem: fault.Message, Cure: fault.Cure}
		}
		if p == nil {
			return text, nil
		}
		if !utf8.ValidString(text) {
			return "", &install.Error{Path: file, Problem: "it is not UTF-8", Cure: "save it as UTF-8, then try again"}
		}
		for _, list := range p.Lists() {
			var err error
			text, err = config.AddNames(text, "rules."+list.Key, list.Names)
			if err != nil {
				return "", &install.Error{Path: file, Problem: err.Error(),
					Cure: "write it yourself, under [rules]: " + config.ListLine(list.Key, list.Names)}
			}
		}
		return text, nil
	})
}
