@echo off
rem scripts\start.cmd [--port 8000] [--host 127.0.0.1] [--lan] [--no-browser] [--workers N]
setlocal
rem Windows has a "python" that only opens its store, so each name is tried before it is used.
set "python=py -3"
%python% -c "import pathlib" >nul 2>&1 || set "python=python"
%python% -c "import pathlib" >nul 2>&1
if errorlevel 1 (
  echo umf: Python 3.11 or newer is needed, and none was found. Get it from https://www.python.org/downloads/ 1>&2
  goto failed
)
%python% "%~dp0start.py" %* && exit /b 0
:failed
rem After a double click, the window would close before the reason could be read.
pause
exit /b 1
