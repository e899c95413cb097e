@echo off
rem The packaged app's command line, on the Node inside its Electron. Add this folder to the PATH.
setlocal
if "%~1"=="" (
  start "" "%~dp0..\..\RadarDesk.exe"
  exit /b
)
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\RadarDesk.exe" "%~dp0..\app\out\main\cli.js" %*
