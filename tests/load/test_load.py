import subprocess
import sys


def test_a_short_evening_brings_every_roll_to_every_viewer():
    asked = ["--tables", "3", "--rate", "6", "--seconds", "1"]
    command = [sys.executable, "-m", "tests.load", *asked]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert result.stdout.endswith("Cards: 30. Lost: 0. Repeated: 0. Errors: 0.\n"), result
    assert result.returncode == 0
