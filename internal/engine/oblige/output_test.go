package oblige

import (
	"testing"

	"aireadme/internal/hookio"
	"aireadme/internal/shell"
)

func TestTheVerdictOnAnOutput(t *testing.T) {
	const piped = "lint 2>&1 | tail"
	for want, cases := range map[verdict][][2]string{
		passed: {
			{piped, ""}, {piped, "0 issues."}, {piped, "Tests run: 4, Failures: 0, Errors: 0"},
			{piped, "error: no connection, as this test expects\n 12 pass\n 0 fail"},
			{piped, "    a_test.go:9: a log line\n--- PASS: TestA\nPASS"}, {piped, "✓ reports 2 errors\n1 passing"},
			{piped, "a.c:2:16: warning: unused variable"}, {piped, "✖ 2 problems (0 errors, 2 warnings)"},
			{piped, "3 passed, 1 xfailed in 0.1s"}, {"lint | head -n 2", "checking\nAll checks passed!"},
			{"lint | tee log | tail -3", "done"}, {`lint | grep x; echo "rc=${PIPESTATUS[0]}"`, "rc=0"},
		},
		failed: {
			{piped, "a.py:1:1: F401 unused"}, {piped, "a.ts(3,7): wrong type"},
			{piped, "\x1b[31m1 failed\x1b[0m, 3 passed"},
			{piped, "FAIL\tshop/a\nok  \tshop/b"}, {piped, "Tests run: 4, Failures: 1, Errors: 0\r\n"},
			{piped, "make: *** [Makefile:2: test] Error 2"}, {piped, "bash: lint: command not found"},
			{piped, "[warn] Code style issues found in a.js"}, {"lint; echo status: $?", "status: 2"},
			{piped, "Output: y.go:2:19: unreachable code\n<shellId: 0 completed with exit code 0>"},
			{"lint | tail; echo exit=$?", "2 errors\nexit=0"},
		},
		unproven: {
			{"lint | head -3", "\n\n  ✔ one"}, {"lint | head -c 4", "chec"}, {"lint | wc -l", "0"},
			{"lint 2>/dev/null | tail", ""}, {"lint &", ""}, {"lint >log; grep ok log", "ok"},
			{"if test -e a; then lint; fi", ""}, {"lint | grep x; echo exit=$?", "exit=0"},
		},
	} {
		for _, c := range cases {
			line, _ := shell.Analyze(c[0], t.TempDir())
			index := 0
			for line.Commands[index].Words[0] != "lint" {
				index++
			}
			if got := verdictOn(viewOf(line.Commands, index, c[0]), hookio.Passed, hookio.TextOf(c[1])); got != want {
				t.Errorf("%s printed %q: got %d, want %d", c[0], c[1], got, want)
			}
		}
	}
}
