"""pip's way to build liblife (PEP 517): make compiles the package, and this puts it in a wheel.

`wheel_backend.py PACKAGE FOLDER` packs one that is already built.
"""

import base64
import hashlib
import os
import re
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# The extension uses only the stable ABI, so it serves every later Python too.
TAG = "cp311-abi3-" + re.sub(r"\W", "_", sysconfig.get_platform())
METADATA = """Metadata-Version: 2.1
Name: liblife
Version: {version}
Summary: Conway's Game of Life and its relatives, on a plane of 64-bit coordinates
License: MIT
Requires-Python: >=3.11
Provides-Extra: numpy
Requires-Dist: numpy; extra == "numpy"
"""
WHEEL = f"Wheel-Version: 1.0\nGenerator: liblife\nRoot-Is-Purelib: false\nTag: {TAG}\n"


def record_line(name: str, data: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(data)}\n"


def pack(package: Path, folder: Path) -> str:
    version = re.findall(r'LIFE_VERSION "(.*)"', (ROOT / "include/life/life.h").read_text())[0]
    info = f"liblife-{version}.dist-info"
    files = {f"liblife/{path.name}": path.read_bytes()
             for path in sorted(package.iterdir()) if path.is_file()}
    files |= {f"{info}/METADATA": METADATA.format(version=version).encode(),
              f"{info}/WHEEL": WHEEL.encode(), f"{info}/LICENSE": (ROOT / "LICENSE").read_bytes()}
    record = "".join(record_line(*file) for file in files.items()) + f"{info}/RECORD,,\n"
    name = f"liblife-{version}-{TAG}.whl"
    with zipfile.ZipFile(folder / name, "w", zipfile.ZIP_DEFLATED) as wheel:
        for path, data in {**files, f"{info}/RECORD": record.encode()}.items():
            wheel.writestr(path, data)
    return name


def build_wheel(wheel_directory: str, config_settings: object = None,
                metadata_directory: str | None = None) -> str:
    subprocess.run(["make", "-C", ROOT, f"-j{os.cpu_count() or 1}", "python", "BUILD=build",
                    f"PYTHON={sys.executable}"], check=True)
    return pack(ROOT / "build/python/liblife", Path(wheel_directory))


if __name__ == "__main__":
    print(Path(sys.argv[2]) / pack(Path(sys.argv[1]), Path(sys.argv[2])))
