#!/bin/sh
# Installs those of the named Debian packages that are missing, or says how to.
# It never fails: the system may have the same files from elsewhere.
set -u
command -v dpkg-query >/dev/null || exit 0

missing=
for package in "$@"; do
    case $(dpkg-query --show --showformat '${Status}' "$package" 2>/dev/null) in
        *"ok installed"*) ;;
        *) missing="$missing $package" ;;
    esac
done
[ -n "$missing" ] || exit 0

install_with() {
    echo "Installing Debian packages:$missing"
    "$@" apt-get update -qq # one unreachable source fails this, and the others may still do
    # shellcheck disable=SC2086
    "$@" DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends \
        -o DPkg::Lock::Timeout=120 $missing
}

if [ "$(id -u)" = 0 ]; then
    install_with env && exit 0
elif sudo -n true 2>/dev/null; then
    install_with sudo -n env && exit 0
fi
echo "warning: Debian packages are missing. To install them: sudo apt-get install$missing" >&2
