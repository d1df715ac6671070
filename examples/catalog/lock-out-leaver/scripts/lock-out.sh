#!/usr/bin/env bash
set -euo pipefail

login=${1:?usage: lock-out.sh LOGIN}

directory suspend "$login"
directory sessions end "$login"
mailadmin forward "$login" --to people-team
echo "$login is locked out"
