"""The jobs of docs/python.md run, and give the command's answers."""
import json
import re
from collections import Counter
from pathlib import Path

import matplotlib
import numpy
from conftest import ROOT

matplotlib.use("agg")
FIRST, DENSITY, COLLISIONS, RARE = re.findall(r"```python\n(.*?)```",
                                              (ROOT / "docs/python.md").read_text(), re.S)


def run(code):
    names = {}
    exec(code, names)
    return names


def test_the_first_lines(capsys, reports):
    run(FIRST)
    parts = "-place", "glider", "-place", "glider ticks=1 turn=flip_x at=14,1"
    later, settled = reports(*parts, "-ticks", 100)[0], reports(*parts, "-census")[0]
    assert capsys.readouterr().out == f"{later['population']} {settled['census']} 30\n"


def test_density_against_time(life):
    curves = run(DENSITY)["curves"]
    rows = [life("-random", "128x128", "-seed", seed, "-density", 0.4, "-rule", "B36/S23:T128,128",
                 "-ticks", 500, "-every", 1, "-stats", "-").splitlines()[1:] for seed in range(8)]
    populations = [[int(row.split(",")[1]) for row in table] for table in rows]
    assert numpy.allclose(curves["B36/S23", 0.4] * 128**2, numpy.mean(populations, axis=0))
    assert len(curves) == 12 and Path("density.png").read_bytes().startswith(b"\x89PNG")


def test_two_glider_collisions(reports):
    lines = reports("-place", "glider", "-place", "glider ticks=0..3 turn=all at=-12..12,14",
                    "-census")
    outcomes = run(COLLISIONS)["outcomes"]
    assert outcomes == Counter(tuple(sorted(line["census"].items())) for line in lines)
    assert (("xs8_6996", 1),) in outcomes and () in outcomes


def test_rare_objects(life, capsys):
    census = run(RARE)["census"]
    assert census == json.loads(life("-soups", 2000, "-seed", 1, "-report", "-"))
    assert capsys.readouterr().out.count("[Match(") == len(list(Path().glob("x*.png"))) == 3
