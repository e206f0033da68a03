"""What must hold of an SDK's folders on every system."""

_PLATFORMS = {"android", "apple", "desktop", "ios", "linux", "linuxarm64", "mac", "microsoft"}
_PLATFORMS |= {"tvos", "unix", "visionos", "win32", "win64", "windows"}


def named_after_platforms(sdk):
    """Unreal refuses to stage such a folder for any other platform."""
    return [path for path in sdk.rglob("*") if path.is_dir() and path.name.lower() in _PLATFORMS]
