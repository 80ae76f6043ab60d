# Written by "aireadme init", removed by "aireadme uninstall".
#
# Starts the copy of aireadme that npm, pip or go.mod pins for this project, or else
# the one on the PATH. Most hook entries are the same for sh and PowerShell:
#
#     set -- hook HOST; (. "./.aireadme/hook${0+.sh}")
#
# Here that sets $hook to the host and reads this file. Without $hook, it only
# sets $aireadme, and with $look it builds nothing.

$packagesIn = {{dir}}
$venv = {{venv}}
$goTool = {{tool}}
$notice = {{notice}}

$system, $scripts, $exe = 'win32', 'Scripts', '.exe'
if ($IsLinux) { $system, $scripts, $exe = 'linux', 'bin', '' }
if ($IsMacOS) { $system, $scripts, $exe = 'darwin', 'bin', '' }
$processors = 'x64', 'arm64'
if ("$([Runtime.InteropServices.RuntimeInformation]::OSArchitecture)" -eq 'Arm64') { $processors = 'arm64', 'x64' }

# Each system has a package of its own. Its place depends on the package manager.
function Get-NpmPlaces($dir) {
    $modules = "$dir/node_modules"
    $package = Get-Item -LiteralPath "$modules/aireadme" -Force -ErrorAction Ignore
    $parents = @("$modules/aireadme/node_modules")
    if ($package.Target) { $parents += [IO.Path]::Combine($modules, "$($package.Target)", '..') }
    if ($package) { $parents += $modules }
    foreach ($parent in $parents + "$modules/.pnpm/node_modules") {
        foreach ($processor in $processors) { "$parent/@aireadme/$system-$processor/aireadme$exe" }
    }
}

function Get-PackagePlaces($dir) {
    Get-NpmPlaces $dir
    foreach ($name in $venv, '.venv', 'venv') { "$dir/$name/$scripts/aireadme$exe" }
}

# Go's copy is built once, and again when go.mod has changed. The file that keeps it
# out of git shows when that was last tried, so a failing build is not repeated.
function Get-GoPlaces($root) {
    if (-not $goTool) { return }
    $bin = "$root/.aireadme/bin"
    $changed = [IO.File]::GetLastWriteTimeUtc("$root/$packagesIn/go.mod")
    if (-not $look -and $changed -gt [IO.File]::GetLastWriteTimeUtc("$bin/.gitignore")) {
        $null = [IO.Directory]::CreateDirectory($bin)
        try { $null = '' | go build -C "$root/$packagesIn" -o "$bin/" $goTool 2>&1 } catch {}
        [IO.File]::WriteAllText("$bin/.gitignore", "*`n")
    }
    "$bin/aireadme$exe"
}

function Find-Aireadme($root) {
    $places = @(Get-GoPlaces $root) + @(Get-PackagePlaces "$root/$packagesIn")
    # A worktree without packages of its own uses those of the main checkout.
    $git = "$root/.git"
    if ([IO.File]::Exists($git) -and [IO.File]::ReadAllText($git) -match '^gitdir: (.*)/\.git/worktrees/') {
        $places += Get-PackagePlaces ([IO.Path]::Combine($root, $Matches[1], $packagesIn))
    }
    foreach ($place in $places) {
        if ([IO.File]::Exists($place)) { return [IO.Path]::GetFullPath($place) }
    }
    # If the PATH leads to npm's command, the binary behind it starts without Node.js.
    foreach ($command in Get-Command aireadme -Type Application -ErrorAction Ignore) {
        $dir = [IO.Path]::GetDirectoryName($command.Source)
        $places = @(Get-NpmPlaces "$dir/../lib") + @(Get-NpmPlaces $dir) + $command.Source
        if ($dir -match 'node_modules.\.bin$') { $places = Get-NpmPlaces "$dir/../.." }
        foreach ($place in $places) {
            if ([IO.File]::Exists($place)) { return [IO.Path]::GetFullPath($place) }
        }
    }
}

$aireadme = Find-Aireadme ([IO.Path]::GetDirectoryName($PSScriptRoot))

if ($hook -and $aireadme) {
    # Started like this, it takes over the input and output, and PowerShell recodes nothing.
    $start = [Diagnostics.ProcessStartInfo]::new($aireadme, "hook $hook")
    $start.UseShellExecute = $false
    [Diagnostics.Process]::Start($start).WaitForExit()
} elseif ($hook) {
    # Without aireadme, say how to get it when a conversation starts.
    $payload = [Console]::In.ReadToEnd()
    if ($payload.Contains('"hook_event_name":"SessionStart"') -and -not $payload.Contains('"compact"')) { $notice }
}
