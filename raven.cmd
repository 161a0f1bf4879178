@echo off
rem Runs RavenStream from a checkout, building it first if need be. After changing sources, delete cli\target.
setlocal
set "build=%~dp0cli\target\launcher"
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"

if not exist "%build%\lib" (
  echo Building RavenStream. The first build also downloads its libraries. 1>&2
  pushd "%~dp0"
  call mvnw.cmd --batch-mode --quiet -Dlauncher package 1>&2
  popd
)
if not exist "%build%\lib" exit /b 1

"%java%" "@%~dp0cli\jvm.options" %RAVEN_JAVA_OPTS% -cp "%build%\classes;%build%\lib\*" org.ravenstream.cli.Raven %*
exit /b %errorlevel%
