# Installs, upgrades while the program is running, and uninstalls: try_installer.ps1 SETUP_EXE
# It does so for the current user, so it is for a machine that is thrown away afterwards.
param([Parameter(Mandatory)][string]$Setup)
$ErrorActionPreference = 'Stop'

$folder = "$env:LOCALAPPDATA\Programs\Weapon Designer"
$shortcut = "$env:APPDATA\Microsoft\Windows\Start Menu\Programs\Weapon Designer.lnk"
$fileType = 'HKCU:\Software\Classes\.weapon'
$weapon = "$env:LOCALAPPDATA\weapon-designer\armoury\Carbine.weapon"

function Confirm-Soon([string]$What, [scriptblock]$Test) {
    $deadline = (Get-Date).AddSeconds(60)
    while (-not (& $Test)) {
        if ((Get-Date) -gt $deadline) { throw "FAILED: $What" }
        Start-Sleep -Milliseconds 250
    }
    "ok: $What"
}

function Invoke-Silently([string]$Program) {
    $process = Start-Process $Program -ArgumentList '/S' -Wait -PassThru
    if ($process.ExitCode) { throw "FAILED: $Program exited with $($process.ExitCode)" }
}

Invoke-Silently $Setup
Confirm-Soon 'a Start menu entry and a file type' { (Test-Path $shortcut) -and (Test-Path $fileType) }
Start-Process (Resolve-Path 'presets\semiautomagic\Carbine.weapon')
Confirm-Soon 'a double-clicked weapon in the armoury' { Test-Path $weapon }

New-Item "$folder\_internal\stale.txt" | Out-Null
Invoke-Silently $Setup
Confirm-Soon 'an upgrade that leaves no stale file' { -not (Test-Path "$folder\_internal\stale.txt") }

Invoke-Silently "$folder\uninstall.exe"
Confirm-Soon 'nothing left of the program' { -not ((Test-Path $folder, $shortcut, $fileType) -contains $true) }
Confirm-Soon 'the armoury kept' { Test-Path $weapon }
