"""Prints, as one line of JSON, what it takes to compile against this Python's libtorch and to load it."""

import json
import re
import sys
from pathlib import Path

import torch

package = Path(torch.__file__).parent
standard = re.search(r"C\+\+ Version: 20(\d\d)", torch.__config__.show())
mapped = {line.split(maxsplit=5)[-1] for line in Path("/proc/self/maps").read_text().splitlines()}
libraries = (package / "lib" / "libtorch_cpu.so").resolve().parent
# conda-forge keeps its libraries and its headers outside the package.
roots = [package / "include", libraries.parent / "include"]
print()
print(
    json.dumps(
        {
            "version": str(torch.__version__),
            "cxx11Abi": torch.compiled_with_cxx11_abi(),
            "standard": max(17, int(standard[1])) if standard else 17,
            "programs": str(Path(sys.executable).parent),
            "libraries": str(libraries),
            "headers": list(
                dict.fromkeys(str(root / part) for root in roots for part in ("", "torch/csrc/api/include"))
            ),
            "wheels": sorted(path for path in mapped if re.search(r"-packages/(nvidia|cusparselt)/.*\.so", path)),
            "runtime": sorted(path for path in mapped if re.search(r"/(libstdc\+\+|libgcc_s)\.so[.\d]*$", path)),
        }
    )
)
