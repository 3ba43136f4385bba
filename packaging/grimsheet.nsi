; The Windows installer. It installs for one user, needs no administrator, and never touches the library.
; build.py defines SOURCE (the frozen folder), OUTPUT, and DEFINITIONS (a file with VERSION and ForEachSuffix).
Unicode true
!include LogicLib.nsh
!include MUI2.nsh
!include "${DEFINITIONS}"

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Grimsheet"
!define OPEN_WITH_KEY "Software\Classes\Applications\grimsheetw.exe"
!define FILE_TYPE "Grimsheet.Importable"
!define FILE_TYPE_KEY "Software\Classes\${FILE_TYPE}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\grimsheetw.exe"

Name "Grimsheet"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Grimsheet"
RequestExecutionLevel user
SetCompressor /SOLID lzma

!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A program that is running cannot be opened for writing. A silent run gives up, with exit code 2.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Grimsheet is running. Close it, then choose Retry." /SD IDCANCEL IDRETRY`
      SetErrorLevel 2
      Abort "Grimsheet is running. Nothing was changed."
    ${EndIf}
  ${Loop}
!macroend

; A suffix's default program is never written: Grimsheet only joins its "Open with" list.
!macro Offer SUFFIX
  WriteRegNone HKCU "Software\Classes\${SUFFIX}\OpenWithProgids" "${FILE_TYPE}"
!macroend

!macro Withdraw SUFFIX
  DeleteRegValue HKCU "Software\Classes\${SUFFIX}\OpenWithProgids" "${FILE_TYPE}"
!macroend

!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Section
  !insertmacro WaitUntilClosed grimsheetw.exe
  !insertmacro WaitUntilClosed grimsheet.exe
  ; An older version's libraries must not be left beside the new ones.
  RMDir /r "$INSTDIR\_internal"
  SetOutPath "$INSTDIR"
  File /r "${SOURCE}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Grimsheet.lnk" "$INSTDIR\grimsheetw.exe"
  WriteRegStr HKCU "${OPEN_WITH_KEY}" FriendlyAppName "Grimsheet"
  WriteRegStr HKCU "${OPEN_WITH_KEY}\shell\open\command" "" '"$INSTDIR\grimsheetw.exe" "%1"'
  ; Despite its name, this keeps Windows from making Grimsheet the default for a suffix that has none.
  WriteRegNone HKCU "${FILE_TYPE_KEY}" AllowSilentDefaultTakeOver
  WriteRegStr HKCU "${FILE_TYPE_KEY}\shell\open" FriendlyAppName "Grimsheet"
  WriteRegStr HKCU "${FILE_TYPE_KEY}\shell\open\command" "" '"$INSTDIR\grimsheetw.exe" "%1"'
  !insertmacro ForEachSuffix Offer
  !insertmacro TellExplorer
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Grimsheet"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\grimsheetw.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
SectionEnd

Section Uninstall
  !insertmacro WaitUntilClosed grimsheetw.exe
  !insertmacro WaitUntilClosed grimsheet.exe
  Delete "$SMPROGRAMS\Grimsheet.lnk"
  RMDir /r "$INSTDIR\_internal"
  Delete "$INSTDIR\grimsheet.exe"
  Delete "$INSTDIR\grimsheetw.exe"
  Delete "$INSTDIR\THIRD-PARTY-LICENCES.txt"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  !insertmacro ForEachSuffix Withdraw
  DeleteRegKey HKCU "${FILE_TYPE_KEY}"
  DeleteRegKey HKCU "${OPEN_WITH_KEY}"
  !insertmacro TellExplorer
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
