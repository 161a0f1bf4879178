@echo off
rem Runs RavenStream from the folder that this script lies in.
setlocal
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"

rem DJL would put these before our settings.
for %%v in (PYTORCH_VERSION PYTORCH_FLAVOR PYTORCH_LIBRARY_PATH PYTORCH_LIBRARY_EXCLUSION OPT_OUT_TRACKING DJL_OFFLINE) do set "%%v="

"%java%" "@%~dp0..\lib\jvm.options" %RAVEN_JAVA_OPTS% -cp "%~dp0..\lib\*" org.ravenstream.cli.Raven %*
exit /b %errorlevel%
