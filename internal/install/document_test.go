package install

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func testTarget(path string) target {
	events := []Event{{Name: "Start"}, {Name: "Stop", Setting: `"timeout":600`}}
	return target{Host: Host{Name: "test", Format: grouped, Events: events}, scope: Project, path: path}
}

var grouped = Settings{Grouped: true, Commands: []CommandKey{{"command", POSIX}}}

// Settings as people save them. In an expected text, @ stands for our command.
var layouts = []struct{ name, text, want string }{
	{name: "empty file", text: ""},
	{name: "only a line end", text: "\r\n"},
	{name: "only a carriage return", text: "\r"},
	{name: "only a mark", text: "\ufeff"},
	{name: "only a comment", text: "// nothing yet"},
	{name: "empty object", text: "{}"},
	{name: "empty object with space", text: "{ }\n"},
	{name: "empty object on two lines", text: "{\n}\n"},
	{name: "empty object with a comment", text: "{ // none\n}\n"},
	{name: "empty hooks", text: "{\n  \"hooks\": {}\n}\n"},
	{name: "empty lists",
		text: "{\n  \"hooks\": {\n    \"Stop\": [],\n    \"Start\": [\n    ],\n    \"Other\": []\n  }\n}\n"},
	{name: "empty group", text: `{"hooks":{"Stop":[{"hooks":[]}]}}`},
	{name: "blank lines", text: "\n\n{\n\n  \"a\": 1\n\n}\n\n"},
	{name: "trailing commas", text: "{\n  \"hooks\": {\n    \"Stop\": [{\"hooks\": []},],\n  },\n}\n"},
	{name: "leading commas", text: "{ \"a\": 1\n, \"b\": 2\n}"},
	{name: "hooks twice", text: `{"hooks": {}, "hooks": {"Stop": []}}`},
	{name: "escapes", text: `{"z":"\u00e9\/ <&> é","n":1.50e+3}`},
	{name: "odd entries", text: `{"hooks":{"Stop":[1,null,"x",[],{"hooks":3},{"hooks":[null]}],"Other":7}}`},
	{
		name: "one line",
		text: `{"z":1,"a":2}`,
		want: `{"z":1,"a":2,"hooks":{"Start":[{"hooks":[{"type":"command","command":"@"}]}],` +
			`"Stop":[{"hooks":[{"type":"command","command":"@","timeout":600}]}]}}`,
	},
	{
		name: "mark, CRLF, tabs and comments",
		text: "\ufeff{\r\n\t\"hooks\": {\r\n\t\t\"Stop\": [\r\n\t\t\t{ \"hooks\": [] } // mine\r\n\t\t]\r\n" +
			"\t} /* end */\r\n}",
		want: "\ufeff" + strings.ReplaceAll(`{
	"hooks": {
		"Stop": [
			{ "hooks": [] }, // mine
			{
				"hooks": [
					{
						"type": "command",
						"command": "@",
						"timeout": 600
					}
				]
			}
		],
		"Start": [
			{
				"hooks": [
					{
						"type": "command",
						"command": "@"
					}
				]
			}
		]
	} /* end */
}`, "\n", "\r\n"),
	},
}

// step runs one planner on a file with this text and returns the new text.
func step(t testing.TB, path, text string, plan func() ([]Change, error)) (string, error) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	changes, err := plan()
	switch {
	case len(changes) == 0:
		return text, err
	case changes[0].Action == Delete:
		return "(deleted)", err
	}
	return changes[0].New, err
}

// roundTrip checks the promises for one file and returns it registered.
func roundTrip(t *testing.T, path, text string) (string, error) {
	t.Helper()
	register := func() ([]Change, error) { return grouped.write(testTarget(path), ByName) }
	once, err := step(t, path, text, register)
	if err != nil {
		return "", err
	}
	if twice, err := step(t, path, once, register); err != nil || twice != once {
		t.Fatalf("a second init of %q gave %q, %v", text, twice, err)
	}
	entries, _ := grouped.read(testTarget(path))
	if len(entries) != 2 || !entries[0].Current || !entries[1].Current {
		t.Fatalf("entries in %q: %+v", once, entries)
	}
	back, err := step(t, path, once, func() ([]Change, error) { return grouped.write(testTarget(path), "") })
	if err != nil || back != text {
		t.Fatalf("uninstall gave %q, %v; want %q", back, err, text)
	}
	return once, nil
}

func settingsPath(t testing.TB) string { return filepath.Join(t.TempDir(), "settings.json") }

func TestLayouts(t *testing.T) {
	for _, c := range layouts {
		t.Run(c.name, func(t *testing.T) {
			got, err := roundTrip(t, settingsPath(t), c.text)
			if err != nil {
				t.Fatal(err)
			}
			got = strings.ReplaceAll(got, Host{Name: "test"}.Command(POSIX, ByName, Event{}), "@")
			if c.want != "" && got != c.want {
				t.Errorf("got\n%s\nwant\n%s", got, c.want)
			}
		})
	}
}

func TestAnySpacingComesBack(t *testing.T) {
	random, path := rand.New(rand.NewPCG(1, 2)), settingsPath(t)
	gaps := []string{"", "", " ", "\n", "\n  ", "\r\n\t", "\n\n", " // a, b \n", "/* , */", "/* // */"}
	shapes := []string{
		`{ }`, `{ "a" : 1 , }`, `{ "hooks" : { } }`, `{ "hooks" : { "Stop" : [ ] } , "z" : [ ] }`,
		`{ "hooks" : { "Start" : [ { } , { } ] , "Other" : [ ] , } }`,
	}
	for range 300 {
		var text strings.Builder
		for token := range strings.SplitSeq(" "+shapes[random.IntN(len(shapes))]+" ", " ") {
			text.WriteString(token + gaps[random.IntN(len(gaps))])
		}
		if _, err := roundTrip(t, path, text.String()); err != nil {
			t.Fatalf("%q: %v", text.String(), err)
		}
	}
}

func FuzzSettings(f *testing.F) {
	for _, c := range layouts {
		f.Add(c.text)
	}
	path := settingsPath(f)
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = roundTrip(t, path, text) // an error leaves the file alone
	})
}

func TestEntriesOfOurs(t *testing.T) {
	const start = `"Start":[{"hooks":[{"type":"command","command":"@"}]}]`
	const ours, other = `{"type":"command","command":"@","timeout":600}`, `{"command":"a && b"}`
	const noted = `{"type":"command","command":"@","timeout":5,"statusMessage":"mine"}`
	for _, c := range []struct{ name, stop, registered, removed string }{
		{
			name:       "stale, between others",
			stop:       `{"hooks":[` + other + `,{"type":"command","command":"/a/aireadme hook test"},` + other + `]}`,
			registered: `{"hooks":[` + other + `,` + ours + `,` + other + `]}`,
			removed:    `{"hooks":[` + other + `,` + other + `]}`,
		},
		{
			name:       "with args",
			stop:       `{"hooks":[{"type":"command","command":"aireadme","args":["hook","test"]}]},{}`,
			registered: `{"hooks":[` + ours + `]},{}`,
			removed:    `{}`,
		},
		{
			name:       "twice",
			stop:       `{"hooks":[` + ours + `,` + ours + `]},{},{"hooks":[` + ours + `]}`,
			registered: `{"hooks":[` + ours + `]},{}`,
			removed:    `{}`,
		},
		{
			name:       "behind its own matcher",
			stop:       `{"matcher":"Edit","hooks":[` + ours + `]},{}`,
			registered: `{"hooks":[` + ours + `]},{}`,
			removed:    `{}`,
		},
		{
			name:       "behind a shared matcher",
			stop:       `{"matcher":"Edit","hooks":[` + ours + `,` + other + `]}`,
			registered: `{"matcher":"Edit","hooks":[` + other + `]},{"hooks":[` + ours + `]}`,
			removed:    `{"matcher":"Edit","hooks":[` + other + `]}`,
		},
		{
			name:       "with the user's key, behind its own matcher",
			stop:       `{"matcher":"Edit","hooks":[` + noted + `]},{}`,
			registered: `{"hooks":[` + noted + `]},{}`,
			removed:    `{}`,
		},
		{
			name:       "with the user's key, behind a shared matcher",
			stop:       `{"matcher":"Edit","hooks":[` + noted + `,` + other + `]}`,
			registered: `{"matcher":"Edit","hooks":[` + other + `]},{"hooks":[` + noted + `]}`,
			removed:    `{"matcher":"Edit","hooks":[` + other + `]}`,
		},
		{
			name: "behind a shared matcher, and again asynchronous",
			stop: `{"matcher":"Edit","hooks":[` + other + `,` + ours + `]},` +
				`{"hooks":[{"type":"command","command":"@","timeout":600,"async":true}]}`,
			registered: `{"matcher":"Edit","hooks":[` + other + `]},{"hooks":[` + ours + `]}`,
			removed:    `{"matcher":"Edit","hooks":[` + other + `]}`,
		},
		{
			name:       "made asynchronous",
			stop:       `{},{"hooks":[{"type":"command","command":"@","timeout":600,"async":true}]}`,
			registered: `{},{"hooks":[` + ours + `]}`,
			removed:    `{}`,
		},
		{
			name:       "with the user's timeout",
			stop:       `{},{"hooks":[{"type":"command","command":"@","timeout":5}]}`,
			registered: `{},{"hooks":[{"type":"command","command":"@","timeout":5}]}`,
			removed:    `{}`,
		},
		{
			name:       "after a line comment",
			stop:       "{}, // mine\n{\"hooks\":[" + ours + "]}",
			registered: "{}, // mine\n{\"hooks\":[" + ours + "]}",
			removed:    "{} // mine\n",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			path := settingsPath(t)
			file := func(events, stop string) string {
				settings := `{"hooks":{` + events + `"Stop":[` + stop + `]}}`
				return strings.ReplaceAll(settings, "@", Host{Name: "test"}.Command(POSIX, ByName, Event{}))
			}
			before := file(`"Retired":[{"hooks":[`+ours+`]}],`+start+",", c.stop)
			got, err := step(t, path, before, func() ([]Change, error) {
				return grouped.write(testTarget(path), ByName)
			})
			if want := file(start+",", c.registered); err != nil || got != want {
				t.Errorf("init gave %s, %v\nwant %s", got, err, want)
			}
			got, err = step(t, path, before, func() ([]Change, error) { return grouped.write(testTarget(path), "") })
			if want := file("", c.removed); err != nil || got != want {
				t.Errorf("uninstall gave %s, %v\nwant %s", got, err, want)
			}
		})
	}
}

func TestUnusableSettings(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"missing comma", "{\n\"a\": 1\n\"b\": 2\n}", `f:3: invalid character '"' after object value`},
		{"cut short", "{\n\"a\": 1\n", "f:2: "},
		{"a list", "\n[]", "f:2: the settings are not an object"},
		{"null hooks", "{\n\"hooks\": null}", `f:2: "hooks" is not an object`},
		{"an event that is no list", "{\"hooks\": {\n\n\"Stop\": {}}}", `f:3: "Stop" is not a list`},
		{"UTF-16", "\xff\xfe{\x00}\x00", "f:1: the file is not saved as UTF-8"},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, err := roundTrip(t, settingsPath(t), c.text)
			if e, ok := errors.AsType[*Error](err); !ok || !strings.HasPrefix(e.At("f"), c.want) {
				t.Errorf("got %v, want %s", err, c.want)
			}
		})
	}
}
