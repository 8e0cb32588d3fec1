; Installs for the present user, so it needs no administrator. build.sh defines VERSION, TREE and OUT.

Target amd64-unicode
Name "PRIVIS ${VERSION} (preview)"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\PRIVIS"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor zlib

Page instfiles
UninstPage uninstConfirm
UninstPage instfiles

!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\PRIVIS"
!define CLIENT "Software\Clients\StartMenuInternet\PRIVIS"
!define LINKS "Software\Classes\PRIVISLink"
!define WINDOW "$INSTDIR\bin\privis-window.exe"

; Only what the installer has written, whatever folder /D has named.
!macro RemoveFiles
  RMDir /r "$INSTDIR\licences"
  RMDir /r "$INSTDIR\models"
  RMDir /r "$INSTDIR\docs"
  RMDir /r "$INSTDIR\bin"
  Delete "$INSTDIR\README.md"
!macroend

Section
  IfFileExists "$INSTDIR\uninstall.exe" 0 fresh
  !insertmacro RemoveFiles
fresh:
  SetOutPath "$INSTDIR"
  File /r "${TREE}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\PRIVIS.lnk" "${WINDOW}"

  WriteRegStr HKCU "${UNINSTALL}" DisplayName "PRIVIS"
  WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1

  ; So that the user can choose it as their browser. After "--", no part of a link can pass for an option.
  WriteRegStr HKCU "${LINKS}" "" "Web page"
  WriteRegStr HKCU "${LINKS}\shell\open\command" "" '"${WINDOW}" -- "%1"'
  WriteRegStr HKCU "${CLIENT}" "" "PRIVIS"
  WriteRegStr HKCU "${CLIENT}\shell\open\command" "" '"${WINDOW}"'
  WriteRegStr HKCU "${CLIENT}\Capabilities" ApplicationName "PRIVIS"
  WriteRegStr HKCU "${CLIENT}\Capabilities" ApplicationDescription "A browser whose agent hides your personal data"
  WriteRegStr HKCU "${CLIENT}\Capabilities\URLAssociations" http "PRIVISLink"
  WriteRegStr HKCU "${CLIENT}\Capabilities\URLAssociations" https "PRIVISLink"
  WriteRegStr HKCU "Software\RegisteredApplications" PRIVIS "${CLIENT}\Capabilities"
SectionEnd

; The user's settings and profile stay.
Section Uninstall
  !insertmacro RemoveFiles
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\PRIVIS.lnk"
  DeleteRegKey HKCU "${UNINSTALL}"
  DeleteRegKey HKCU "${LINKS}"
  DeleteRegKey HKCU "${CLIENT}"
  DeleteRegValue HKCU "Software\RegisteredApplications" PRIVIS
SectionEnd
