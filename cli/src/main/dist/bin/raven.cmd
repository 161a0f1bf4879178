@echo off
rem Runs RavenStream from the folder that this script lies in.
setlocal
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"

"%java%" "@%~dp0..\lib\jvm.options" %RAVEN_JAVA_OPTS% -cp "%~dp0..\lib\*" org.ravenstream.cli.Raven %*
exit /b %errorlevel%
