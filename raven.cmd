@echo off
rem Runs RavenStream from a checkout, building it first if need be. After changing sources, delete cli\target.
setlocal
set "built=%~dp0cli\target\launcher\dist\ravenstream\bin\raven.cmd"

if not exist "%built%" (
  echo Building RavenStream. The first build also downloads its libraries. 1>&2
  pushd "%~dp0"
  call mvnw.cmd --batch-mode --quiet -Dlauncher package 1>&2
  popd
)
if not exist "%built%" exit /b 1

"%built%" %*
