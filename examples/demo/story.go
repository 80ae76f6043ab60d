package main

// A scene makes one point.
type scene struct {
	title string
	// grown is how many tokens the context has gained since the scene before.
	grown int
	calls []call
	// drawn puts the scene in the README's picture.
	drawn bool
}

// A call is one message of the model, in the terms of hooktest.Step.
type call struct {
	action string
	args   []string
}

func do(action string, args ...string) call { return call{action, args} }

func story() []scene {
	const (
		addNote = "ALTER TABLE orders ADD note TEXT DEFAULT '';\n"
		addPaid = "ALTER TABLE orders ADD paid INT DEFAULT 0;\n"
		order   = "src/order/Domain/Order.php"
		orders  = "src/order/Infra/SqlOrders.php"
		shell   = "sed -i s/quantity/count/ core/Money.php"
	)
	return []scene{
		{title: "A hard rule arrives before the first write lands", drawn: true, calls: []call{
			do("read", "ai_readme.md"),
			do("write", "migration/002_note.sql", addNote),
			do("write", "migration/002_note.sql", addNote),
		}},
		{title: "60,000 tokens later it has faded, so it comes back", grown: 60_000, calls: []call{
			do("write", "migration/003_paid.sql", addPaid),
		}},
		{title: "Soft rules are named, nearest first, until they are read", calls: []call{
			do("read", order),
			do("read", "src/order/Domain/_ai_readme.md"),
			do("read", "src/order/_ai_readme.md"),
			do("read", "ai_readme.md"),
			do("edit", order, "cannot ship", "cannot be shipped"),
		}},
		{title: "A write through the shell waits for its rule too", calls: []call{
			do("shell", shell),
			do("shell", shell),
		}},
		{title: "forbid_code: a line that the rule bans never reaches the disk", drawn: true, calls: []call{
			do("edit", "core/Money.php", "int $cents", "float $cents"),
		}},
		{title: "protect: a committed migration cannot change", calls: []call{
			do("edit", "migration/001_init.sql", "total_cents INTEGER", "total_cents BIGINT"),
		}},
		{title: "before_commit: a step that was skipped stops the commit", drawn: true, calls: []call{
			do("read", orders),
			do("edit", orders, "final class", "final readonly class"),
			do("shell", "git commit -am 'Make it read-only'"),
			do("shell", "php -l "+orders),
			do("shell", "git commit -am 'Make it read-only'"),
		}},
		{title: "forbid_commands: a force-push does not run", calls: []call{
			do("shell", "git push origin main -f"),
		}},
		{title: "A secret stays out of the context", calls: []call{
			do("shell", "cat .env"),
		}},
	}
}
