"""The guide's code, saved and run as its reader would."""

import re
import subprocess
import sys

from support.processes import ROOT


def test_the_guides_plug_in_passes_the_guides_tests(tmp_path):
    guide = (ROOT / "docs/plugins.md").read_text()
    *plugin, tests = re.findall(r"```python\n(.*?)```", guide, re.S)
    (tmp_path / "nerve.py").write_text("\n\n".join(plugin))
    (tmp_path / "test_nerve.py").write_text(tests)
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"], cwd=tmp_path, capture_output=True, text=True
    )
    assert "2 passed" in done.stdout, done.stdout
