"""python tests/benchmarks [NAME]...  Each figure is printed beside a peer that is measured in the same run."""

import importlib
import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
if not os.environ.get("DISPLAY") and sys.platform == "linux":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

for name in sys.argv[1:] or ("stepping", "frames", "live", "seeking", "studies", "starting"):
    print(f"\n{name}")
    importlib.import_module(name).main()
