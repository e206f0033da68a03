import sys
from pathlib import Path

from codegen import files
from codegen.errors import CodegenError
from drivengine.abi.declarations import HEADER

try:
    for path in files.update(Path(__file__).resolve().parents[1], HEADER.read_text("utf-8")):
        print(path.as_posix())
except CodegenError as error:
    sys.exit(f"error: {error}")
