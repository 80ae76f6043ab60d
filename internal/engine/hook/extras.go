package hook

import (
	"fmt"

	"aireadme/internal/config"
	"aireadme/internal/store/trust"
	"aireadme/internal/walk"
)

// TrustedExtras returns the commands, rewrites, directives and model calls that
// are in force in a project: the user's own, and the project's once they are
// trusted. It tells the user of those that wait for trust.
// A replay has only the rewrites, since they run nothing.
func TrustedExtras(p *walk.Project, reply *Reply) config.Extras {
	extras := extrasInForce(p, reply)
	if reply.ctx.Replayed() {
		return config.Extras{Rewrite: extras.Rewrite}
	}
	return extras
}

func extrasInForce(p *walk.Project, reply *Reply) config.Extras {
	if p.Config.Project.Empty() {
		return p.Config.User
	}
	trusted, err := trust.Trusted(p)
	switch {
	case trusted:
		return p.Config.User.Plus(p.Config.Project)
	case err != nil:
		reply.Notify(fmt.Sprintf(`%v, so the entries of %s that need trust are off. Run "aireadme trust".`,
			err, config.Name))
	default:
		reply.Notify(fmt.Sprintf("%s has commands, rewrites, directives or model calls that are new or changed, "+
			`and so are off. To see and allow them, run "aireadme trust" yourself in %s.`, config.Name, p.Root))
	}
	return p.Config.User
}
