; Installs Weapon Designer for one user, with no administrator's rights.
; installer.py defines BUNDLE, ICON, OUTPUT, SIDE_PICTURE, SIZE_KIB and VERSION.

!include LogicLib.nsh
!include MUI2.nsh

!define TITLE "Weapon Designer"
!define WINDOW_EXE "${TITLE}.exe"
!define COMMAND_EXE "weapon-designer.exe"
!define CLASSES "Software\Classes"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\WeaponDesigner"
!define STILL_RUNNING 2

Name "${TITLE}"
OutFile "${OUTPUT}"
Unicode true
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
AllowSkipFiles off
BrandingText "${TITLE} ${VERSION}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "${TITLE}"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileDescription "${TITLE} Setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "See the licences folder"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${SIDE_PICTURE}"
!define MUI_WELCOMEPAGE_TITLE "Install ${TITLE} ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "This installs ${TITLE} for you alone, adds it to the Start menu, and has it open \
    .weapon and .loadout files.$\n$\nIt replaces any version that is installed. Your weapons and settings are kept."
!define MUI_FINISHPAGE_TITLE "${TITLE} is installed"
!define MUI_FINISHPAGE_TEXT "You will find it in the Start menu."
!define MUI_FINISHPAGE_RUN "$INSTDIR\${WINDOW_EXE}"
!define MUI_FINISHPAGE_RUN_TEXT "Open ${TITLE}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your weapons and settings are kept."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; The folder is never a choice, since an upgrade empties folders inside it.
!macro ChooseFolder
    StrCpy $INSTDIR "$LOCALAPPDATA\Programs\${TITLE}"
!macroend

; Sets $0 to 1 if it is running: Windows then lets nobody write to it.
!macro NoteIfRunning EXE
    ${If} ${FileExists} "$INSTDIR\${EXE}"
        ClearErrors
        FileOpen $1 "$INSTDIR\${EXE}" a
        ${If} ${Errors}
            StrCpy $0 1
        ${Else}
            FileClose $1
        ${EndIf}
    ${EndIf}
!macroend

!macro CheckRunning
    StrCpy $0 0
    !insertmacro NoteIfRunning "${WINDOW_EXE}"
    !insertmacro NoteIfRunning "${COMMAND_EXE}"
!macroend

; Quits, with nothing changed, if the program stays open.
!macro CloseProgram
    !insertmacro CheckRunning
    ${If} $0 == 1
        DetailPrint "Closing ${TITLE}"
        ; Without /F this only asks, as the window's close button does, so the work is saved.
        nsExec::Exec '"$SYSDIR\taskkill.exe" /IM "${WINDOW_EXE}"'
        Pop $1
        ${For} $2 1 40
            Sleep 250
            !insertmacro CheckRunning
            ${IfThen} $0 == 0 ${|} ${Break} ${|}
        ${Next}
    ${EndIf}
    ${DoWhile} $0 == 1
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
            "${TITLE} is still open. Close it, then click Retry." /SD IDCANCEL IDCANCEL`
            SetErrorLevel ${STILL_RUNNING}
            Quit
        ${EndIf}
        !insertmacro CheckRunning
    ${Loop}
!macroend

; By name, so that anything else that the user has put in the folder stays.
!macro RemoveProgram
    RMDir /r "$INSTDIR\_internal"
    RMDir /r "$INSTDIR\licences"
    RMDir /r "$INSTDIR\manual"
    Delete "$INSTDIR\${WINDOW_EXE}"
    Delete "$INSTDIR\${COMMAND_EXE}"
!macroend

; Release 1.0's install.cmd used the same key and shortcut, so these replace what it made.
!macro AddFileType SUFFIX CLASS DESCRIPTION
    DeleteRegKey HKCU "${CLASSES}\${CLASS}"
    WriteRegStr HKCU "${CLASSES}\${CLASS}" "" "${DESCRIPTION}"
    WriteRegStr HKCU "${CLASSES}\${CLASS}\DefaultIcon" "" '"$INSTDIR\${WINDOW_EXE}",0'
    WriteRegStr HKCU "${CLASSES}\${CLASS}\shell\open\command" "" '"$INSTDIR\${WINDOW_EXE}" "%1"'
    WriteRegStr HKCU "${CLASSES}\${SUFFIX}" "" "${CLASS}"
!macroend

!macro RemoveFileType SUFFIX CLASS
    DeleteRegKey HKCU "${CLASSES}\${CLASS}"
    ReadRegStr $0 HKCU "${CLASSES}\${SUFFIX}" ""
    ${If} $0 == "${CLASS}"
        DeleteRegValue HKCU "${CLASSES}\${SUFFIX}" ""
        DeleteRegKey /ifempty HKCU "${CLASSES}\${SUFFIX}"
    ${EndIf}
!macroend

!macro TellExplorerOfFileTypes
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
    !insertmacro ChooseFolder
FunctionEnd

Function un.onInit
    !insertmacro ChooseFolder
FunctionEnd

Section
    !insertmacro CloseProgram
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    File /r "${BUNDLE}\*"
    WriteUninstaller "$INSTDIR\uninstall.exe"

    ; The shortcut starts in this folder, which keeps the user's exports out of the program's.
    SetOutPath "$DOCUMENTS"
    CreateShortcut "$SMPROGRAMS\${TITLE}.lnk" "$INSTDIR\${WINDOW_EXE}"
    !insertmacro AddFileType .weapon WeaponDesigner.Weapon "Weapon design"
    !insertmacro AddFileType .loadout WeaponDesigner.Loadout "Weapon loadout"
    !insertmacro TellExplorerOfFileTypes

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "${TITLE}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon '"$INSTDIR\${WINDOW_EXE}",0'
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize ${SIZE_KIB}
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro CloseProgram
    !insertmacro RemoveProgram
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"

    Delete "$SMPROGRAMS\${TITLE}.lnk"
    !insertmacro RemoveFileType .weapon WeaponDesigner.Weapon
    !insertmacro RemoveFileType .loadout WeaponDesigner.Loadout
    !insertmacro TellExplorerOfFileTypes
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
