; The Windows installer. It installs for one user, needs no administrator, and never touches the library.
; build.py defines VERSION, SOURCE (the frozen folder) and OUTPUT.
Unicode true
!include MUI2.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Grimsheet"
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

Section
  ; An older version's libraries must not be left beside the new ones.
  RMDir /r "$INSTDIR\_internal"
  SetOutPath "$INSTDIR"
  File /r "${SOURCE}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Grimsheet.lnk" "$INSTDIR\grimsheetw.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Grimsheet"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\grimsheetw.exe"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
SectionEnd

Section Uninstall
  Delete "$SMPROGRAMS\Grimsheet.lnk"
  RMDir /r "$INSTDIR\_internal"
  Delete "$INSTDIR\grimsheet.exe"
  Delete "$INSTDIR\grimsheetw.exe"
  Delete "$INSTDIR\THIRD-PARTY-LICENCES.txt"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
