package shell

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aireadme/internal/hookio"
	"aireadme/internal/shell/core"
)

// powerShellCases are lines whose every change is known beforehand. They are run
// in real pwsh, and compared with the analysis.
var powerShellCases = []struct {
	name, command string
	incomplete    bool // the paths are known, but not all of the content
}{
	{name: "positional", command: `Set-Content db\1.sql x; Add-Content .\a.txt 'y z'; Clear-Content db/2.sql`},
	{name: "named",
		command: `set-content -Value a,b -PATH n -Encoding utf8; SET-CONTENT -va c -LiteralPath:m -NoNewline`},
	{name: "named and positional", command: `Set-Content -Value x n; Set-Content -Path m y -ErrorAction Stop`},
	{name: "pipelines", command: "'x' | Out-File n; 'y','z' |\n Out-File -FilePath n -Append; echo a b | ac m"},
	{name: "a pipe on the next line", command: "'x'\n  | Tee-Object n\n  | Set-Content m"},
	{name: "redirections", command: `'a' > n; echo b >> a.txt; Write-Output c 2>&1 1>m; 'd' > $null; "e" *>> m
echo f>o`},
	{name: "quotes", command: "sc 'b c.txt' 'it''s $x'; sc n \"a\"\"`\"`$`t\"; sc m` o a`,b; sc p'q r' -1"},
	{name: "here-strings", command: "$v = 1\n@'\n$v \"'\n'@ | sc n\nsc m @\"\n$v `$ \"$($v)\"\n\n\"@\nsc o @'\n'@"},
	{name: "CRLF", command: "Set-Location db\r\nSet-Content 1.sql `\r\n  x\r\n@'\r\ny\r\n'@ > n\r\n"},
	{name: "variables",
		command: `$D = 'db'; $f = "$d\1.sql"; sc $F ${d}; sc $d/n "${d}x"; $d = "$d\old"; sc "$($d)\n" 1`},
	{name: "Join-Path", command: `sc (Join-Path db old n) x; sc (Join-Path $PWD 'm') x; sc "$(Get-Location)/o" x`},
	{name: "lists", command: `$l = 'n',
 'm'; sc $l x; foreach ($f in @('o')) { sc $f y }`},
	{name: "locations",
		command: `cd db; sc n x; Push-Location old; sc n x; popd; sc m x; Set-Location -Path ..; sc o x
cd db; cd..; sc p x`},
	{name: "a location that is missing", command: `cd none; sc n x`},
	{name: "Remove-Item",
		command: `del a.txt, db\1.sql -Force; Remove-Item -r db\old; ri test; 'b c.txt' | Remove-Item`},
	{name: "wildcards", command: `Remove-Item db\1*.SQL; Remove-Item *.none; sc db\*.md x`},
	{name: "WhatIf", command: `Remove-Item a.txt -WhatIf; Remove-Item db/1.sql -WhatIf:$false -Confirm:$false`},
	{name: "brackets in a name", command: `Set-Content -LiteralPath 'app\[id]\page.ts' x`},
	{name: "copies and moves", command: `copy a.txt db; Copy-Item -Destination n db\1.sql; Copy-Item db\old new -Recurse
Move-Item db\2.sql test\; Rename-Item db\notes.md -NewName x.md`},
	{name: "New-Item", command: `New-Item -ItemType Directory x\y; ni x\y\n -Value v; ni -Path db -Name m -Type File
New-Item a.txt; New-Item db\1.sql -Force`},
	{name: "branches", command: "if (Test-Path a.txt) { ri a.txt } elseif ($x -gt 1) { }\nelse { }\n" +
		"try { sc n x } catch [Exception] { } finally { sc m x }; switch (1) { 1 { sc o x } default { } }"},
	{name: "a block on the next line", command: "if (1)\n{\n  sc n x\n}\ndo { sc m x } while (0)\nsc o x"},
	{name: "functions", command: `function Put { sc n x }; put; & { sc o x }`},
	{name: "chains", command: `sc n x && sc m y; iex 'sc o z'; & 'Set-Content' p x`},
	{name: ".NET", command: `cd db; [IO.File]::WriteAllText('n', "x"); [System.IO.File]::Delete((Resolve-Path 1.sql))`},
	{name: "programs", command: "touch n; 'open(\"m\", \"w\").write(\"x\")' | python3 -; bash -c 'rm a.txt'"},
	{name: "text is no command",
		command: "'ri a.txt' # ri a.txt\n<# ri a.txt\n#> Write-Host \"a > b; ri a.txt\"; 1 -gt 2"},
	{name: "other drives", command: `$env:X = 1; Remove-Item Env:\X`},
	{name: "other content", incomplete: true, command: `(gc a.txt -Raw) -replace 'o','0' | sc a.txt; Get-Date > n
$l = gc db/1.sql; for ($i = 0; $i -lt $l.Count; $i++) { $l[$i] = $l[$i].Trim() }; sc db/1.sql $l
[pscustomobject]@{ a = 1 } | Export-Csv m`},
}

// opaquePowerShellCases are lines that are not wholly understood. Real pwsh runs them too.
var opaquePowerShellCases = []string{
	`$l = @('n'); $l += 'm'; sc $l x`, `$l = 'n','m'; sc $l[0] x`,
	`$t = @{ o = 1; 'p q' = 2 }; foreach ($k in $t.Keys) { sc $k $t[$k] }`,
	`$p = @{ Path = 'n'; Value = 'y' }; Set-Content @p`,
	`$f = 'a.txt'; function Put($f, [string]$text = 'd') { sc $f $text }; Put n; put -text t m`,
	`$p = 'a.txt'; & { param($p) sc $p x } o`, `[IO.File]::Move('a.txt', 'n')`, `gci app -Directory | ri -Recurse`,
	`gci db -File | % Delete`, `$d = 'db'; sc ($d + '/n') x; $d += '/m'; sc $d x`,
	`Remove-Item db -Recurse -Include *.sql`,
	`gci db -Recurse -Filter *.sql -Exclude 2* | Remove-Item`, `foreach ($f in gci db -File) { Add-Content $f x }`,
	`gci db\*.sql | % { Copy-Item $_.FullName "$($_.Name)" }`, `'n','m' | % { sc $_ 1 }`,
}

func TestPowerShellAccesses(t *testing.T) {
	root := tree(t)
	for _, tt := range []struct {
		command, want string
		opaque        bool
	}{
		{`gc .\.env; type a.txt -TotalCount 3; CAT db\*.sql`, "read .env; read a.txt; read db/1.sql; read db/2.sql",
			false},
		{`Select-String KEY .env; sls -Path a.txt -Pattern db`, "search .env; search a.txt", false},
		{`sls KEY .env -Quiet; sls KEY .env > $null; gc .env | Out-Null; Test-Path .env`, "list .env", false},
		{`'.env' | sls a.txt; Get-Item .env | Get-Content`, "list .env; read .env", false},
		{`gci -r -Include *.sql | sls x; ls db | select -First 1`, "list .; search .{*.sql}; list db", false},
		{`"$([IO.File]::ReadAllText('.env'))"`, "read .env", false},
		{`rm -rf db; mkdir -p x; mv a.txt n`, "delete db; write x; delete a.txt; write n<a.txt", false},
		{`Git.exe rm db\1.sql; rg 'a\.b' test`, "delete db/1.sql; search test", false},
		{`iwr https://example.com -OutFile db\n`, "write db/n", false},
		{`gci db *.sql | gc`, "list db; search db{*.sql}", false},
		{`sc "db\$(Get-Date).sql" x`, "write db/*.sql", true},
		{`ri $x; sc $env:F x`, "", true},
		{`$f = 'a.txt'; if ($x) { $f = 'n' }; ri $f`, "", true},
		{`if ($x) { cd db }; ri a.txt`, "", true},
		{`gci db | ? { $_.Length -gt 9 } | ri`, "list db", true},
		{`.\fix.ps1 db\1.sql`, "name fix.ps1; name db/1.sql", true},
		{`git show HEAD:a.txt > a.txt`, "read a.txt; name a.txt", false},
		{`Write-Host “a”`, "", true},
		{`[IO.File]::Copy('.env', 'n')`, "name .env; write n<.env", false},
		{`Expand-Archive a.zip`, "", true},
		{`function f { f; f; ri a.txt }; f`, "delete a.txt", true},
		{`$xml.Save('a.txt')`, "", true},
		{"cat > n <<E\nthis is bash\nE", "write n", true},
	} {
		got, err := PowerShell.Analyze(tt.command, root)
		if s := describe(root, got.Files); s != tt.want || got.Opaque != tt.opaque || err != nil {
			t.Errorf("%s\ngot  %s (%v), opaque %v\nwant %s", tt.command, s, err, got.Opaque, tt.want)
		}
	}
}

func TestPowerShellFromBash(t *testing.T) {
	root := tree(t)
	got, err := Analyze(`pwsh -NoProfile -c 'cd db; ri 1.sql'; rm a.txt`, root)
	if s := describe(root, got.Files); s != "delete db/1.sql; delete a.txt" || got.Opaque || err != nil {
		t.Errorf("got %s, %v", s, err)
	}
}

func TestDialectOf(t *testing.T) {
	for text, want := range map[string]Dialect{
		`set-content db\1.sql x`:            PowerShell,
		`'x' | Out-File n`:                  PowerShell,
		"rm a.txt":                          Bash,
		"grep Set-Content a.ps1":            Bash,
		"cat > a <<E\nSet-Content n x\nE":   Bash,
		"pwsh -c 'Remove-Item a'":           Bash,
		"my-file x; grep --exclude-file a.": Bash,
	} {
		if got := DialectOf(hookio.Command{Text: text}); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
	if DialectOf(hookio.Command{Text: "rm a.txt", PowerShell: true}) != PowerShell {
		t.Error("the host's word does not count")
	}
}

func TestPowerShellPatterns(t *testing.T) {
	root := tree(t)
	for _, tt := range []struct {
		pattern, command string
		want             bool
	}{
		{"git push -f|--force", `cd db; & 'C:\Program Files\Git\git.exe' push --force`, true},
		{"git push -f|--force", `$f = '-f'; if ($x) { GIT push $f 2>&1 | Out-Host }`, true},
		{"git push -f|--force", `Write-Host git push -f; 'git push -f'; git push --force-with-lease`, false},
		{"git branch -D", `git branch -d x`, false},
		{"npm|npx", `npm.cmd i @types/node`, true},
		{"git commit *Co-Authored-By*", "git commit -m @'\nx\n\nCo-Authored-By: y\n'@", true},
		{"git commit *Co-Authored-By*", "\"x`nCo-Authored-By: y\" | git commit -F -", true},
		{"Remove-Item -Recurse", `del x -recurse`, true},
		{"Remove-Item -Recurse -Force", `rm x -r -fo`, true},
		{"Remove-Item -Recurse", `rm x -fo`, false},
		{"npm|npx", `cmd /c npm i`, true},
		{"npm|npx", `cmd.exe /d /C "cd web && npx tsc 2>&1 | more"`, true},
		{"npm|npx", `cmd /c echo npm`, false},
		{"npm|npx", `npm.ps1 i`, true},
		{"npm run dev", `Start-Process npm.cmd -ArgumentList "run dev" -NoNewWindow`, true},
		{"npm install", `saps -FilePath npm -Args install, x -Wait`, true},
		{"npm", `Start-Process pnpm -WorkingDirectory npm`, false},
		{"rm", `RM x`, true},
	} {
		found, _ := PowerShell.Analyze(tt.command, root)
		if got := matchesAny(t, tt.pattern, found); got != tt.want {
			t.Errorf("%s on %q: got %v", tt.pattern, tt.command, got)
		}
	}
}

// powerShellProofCases are as proofCases.
var powerShellProofCases = []struct {
	command        string
	proven, needed bool
}{
	{"cd db; lint 2>&1", true, false},
	{"lint && commit", true, true},
	{"lint; commit", false, false},
	{"lint || x && commit", false, false},
	{"lint | Select-Object -Last 5 && commit", false, false},
	{"lint; if ($?) { commit }", false, true},
	{"lint; x; if ($LASTEXITCODE -eq 0) { commit }", false, false},
	{"lint; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }; commit", true, true},
	{"lint; if (-not $?) { 'failed' }; commit", false, false},
	{"function f { lint }; f && commit", false, false},
	{"if (x) { exit }; lint", false, false},
}

func TestWhatSuccessProvesInPowerShell(t *testing.T) {
	root := tree(t)
	for _, tt := range powerShellProofCases {
		found, err := PowerShell.Analyze(tt.command, root)
		if proven, needed := proofsOf(found); proven != tt.proven || needed != tt.needed || err != nil {
			t.Errorf("%s: proven %v, needed %v, %v", tt.command, proven, needed, err)
		}
	}
}

func TestPowerShellByHandOrByProgram(t *testing.T) {
	root := tree(t)
	for command, want := range map[string]bool{
		"'x' > a.txt": false, "(gc a.txt) -replace 'a','b' | sc a.txt": false,
		"gen > a.txt": true, "gen | Out-String | Out-File a.txt": true, "$v = gen; sc a.txt $v": true,
	} {
		found, _ := PowerShell.Analyze(command, root)
		if write := found.Files[len(found.Files)-1]; write.ByProgram != want {
			t.Errorf("%s: got %+v", command, write)
		}
	}
}

func TestPowerShellRewrite(t *testing.T) {
	for command, want := range map[string]string{
		"cd a\\b; NPM install x 2>&1 | % { npm `\n install}": "cd a\\b; pnpm add x 2>&1 | % { pnpm add}",
		"$v = npm install; if ($?) { (npm install) }":        "$v = pnpm add; if ($?) { (pnpm add) }",
		"echo npm install; \"$(npm install)\" # npm install": "",
		"@'\nnpm install\n'@ > n":                            "",
	} {
		got, changed := PowerShell.Rewrite(command, "npm install", "pnpm add")
		if got != cmp.Or(want, command) || changed != (want != "") {
			t.Errorf("%q: got %q", command, got)
		}
	}
}

func TestPowerShellLimits(t *testing.T) {
	root := tree(t)
	for command, want := range map[string]error{
		strings.Repeat("(", core.MaxCode):                                   core.ErrTooDeep,
		strings.Repeat(`"$(`, 9999):                                         core.ErrTooDeep,
		"$x" + strings.Repeat(".a(", 9999):                                  core.ErrTooDeep,
		"$x = 'iex $x'; iex $x":                                             core.ErrTooDeep,
		"$x = 'xx'" + strings.Repeat(`; $x = "$x$x"`, 99):                   core.ErrTooLarge,
		strings.Repeat("foreach($i in 1,2){", 30) + strings.Repeat("}", 30): core.ErrTooLarge,
		"'a'" + strings.Repeat("+'a'", 99_999):                              nil,
		strings.Repeat("$a=", 99_999) + "1":                                 core.ErrTooLarge,
		"@'\n" + strings.Repeat("some text (\n", 250_000) + "'@ >n":         nil,
	} {
		if got, err := PowerShell.Analyze(command, root); !errors.Is(err, want) || got.Opaque != (want != nil) {
			t.Errorf("%.40q: got %v, opaque %v", command, err, got.Opaque)
		}
	}
}

func FuzzPowerShell(f *testing.F) {
	for _, tt := range powerShellCases {
		f.Add(tt.command)
	}
	root := tree(f)
	f.Fuzz(func(t *testing.T, command string) {
		got, _ := PowerShell.Analyze(command, root)
		isBad := func(file hookio.Access) bool {
			return !filepath.IsAbs(file.Path) || !core.IsKnown(file.Path+file.From+file.Glob)
		}
		if slices.ContainsFunc(got.Files, isBad) {
			t.Errorf("bad access among %+v", got.Files)
		}
		if once, ok := PowerShell.Rewrite(command, "sc", "sc -Force"); ok && !PowerShell.Valid(once) {
			t.Errorf("rewritten to %q", once)
		}
	})
}
