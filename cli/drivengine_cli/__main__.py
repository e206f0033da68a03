"""The `drivengine` command, for where it is not on the path."""

from drivengine_cli.main import main

main()
