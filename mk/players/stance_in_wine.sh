#!/bin/sh
# Takes the place of `stance` for the script tests, so that they run on the Windows player.
exec wine "$STANCE_EXE" "$@"
