# Written by "aireadme init", removed by "aireadme uninstall".
#
# "run HOST" is hook.ps1 for a host whose entry must be one command, and which pipes the event into it.

$name, $payload = $args[0], @($input)
. "$PSScriptRoot/hook.ps1"
if ($aireadme) {
    $OutputEncoding = New-Object Text.UTF8Encoding $false
    try { [Console]::OutputEncoding = $OutputEncoding } catch {}
    $payload | & $aireadme hook $name
}
