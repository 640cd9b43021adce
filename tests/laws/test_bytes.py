"""The same input gives the same bytes, under any hash seed, with no path in them."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from cases import LINES

TESTS = Path(__file__).parents[1]
MORE = [
    "check --example named-entities --answer macro_f1=0.779",
    "check --example film-genres --answer f1=0.639 --answer hamming=0.2",
    "compare few-classes.csv few-classes.csv",
    "compare few-scored.csv few-scored.csv --positive spam",
]
# Each command runs in a folder of its own, and names its files by their whole paths.
SCRIPT = """
import json, re, shlex, sys
from cases import files_of, run_among

def printed(line, format):
    words = [re.sub(r"^(?=.*[.]csv$)", "{folder}/", word) for word in shlex.split(line)]
    return run_among(files_of(line), [*words, "--format", format]).out

jobs = json.load(sys.stdin)
json.dump({f"{line} as {format}": printed(line, format) for line, format in jobs}, sys.stdout)
"""


def printed_under(seed, jobs, folder):
    settings = {"PYTHONHASHSEED": str(seed), "TMPDIR": str(folder), "TEMP": str(folder)}
    settings["PYTHONPATH"] = os.pathsep.join(map(str, (TESTS.parent, TESTS)))
    ran = subprocess.run(
        [sys.executable, "-c", SCRIPT],
        input=json.dumps(jobs),
        env=os.environ | settings,
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stderr
    return json.loads(ran.stdout)


@pytest.mark.slow
def test_no_hash_seed_and_no_folder_changes_a_byte(tmp_path):
    lines = [*LINES.values(), *MORE]
    quick = [(line, format) for line in lines for format in ("text", "json")]
    jobs = quick + [(line, format) for line in lines for format in ("markdown", "html", "csv")]
    first = printed_under(1, jobs, tmp_path)
    assert all(first[f"{line} as text"] for line in lines)
    assert not [job for job, text in first.items() if tmp_path.name in text]
    for seed, again in ((2, jobs), (3, quick)):
        assert not [
            job for job, text in printed_under(seed, again, tmp_path).items() if text != first[job]
        ]
