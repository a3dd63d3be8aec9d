"""`exactperc test` as a whole process: on one subject, and on a class of a hundred."""
import json
from pathlib import Path
from random import Random

from .commands import PROGRAM
from .measure import measure_command, require_agreement, table
from .peers import FOLDER

SUBMISSION = """\
import random
import numpy as np

def train(X, y{parameter}):
    w, b = {start}, 0.0
    for _ in range({epochs}):
        for i in {order}:
            if y[i] * (w @ X[i] + b) <= 0:
                w, b = w + {rate} * y[i] * X[i], b + {bias_rate} * y[i]
    return w, b
"""
STARTS = "np.zeros(X.shape[1])", "np.ones(X.shape[1])", "np.random.rand(X.shape[1])"
ORDERS = "range(len(y))", "range(len(y))", "random.sample(range(len(y)), len(y))"


def submission(number: int, source: Random, faulty: bool) -> Path:
    rate, limit = source.choice([1, 0.5, 0.1]), source.choice(["epochs", "epochs", "50"])
    parts = {"start": source.choice(STARTS), "order": source.choice(ORDERS), "bias_rate": rate}
    if faulty:
        parts.update(source.choice([{"order": "range(1, len(y))"}, {"bias_rate": 3 * rate}]))
    parameter = ", epochs" * (limit == "epochs")
    path = FOLDER / f"submission{number}.py"
    path.write_text(SUBMISSION.format(parameter=parameter, epochs=limit, rate=rate, **parts))
    return path


def subjects(seed: int) -> None:
    source = Random(seed)
    files = [submission(number, source, number % 3 == 2) for number in range(100)]
    rows = []
    for name, chosen in ("one, right", files[:1]), ("one, faulty", files[2:3]), ("100", files):
        ran = measure_command([PROGRAM, "test", *chosen, "--json"])
        found = json.loads(ran.answer[1])
        passed = tuple(one["passed"] for one in found.get("subjects", [found]))
        require_agreement(name, [passed, tuple(files.index(file) % 3 != 2 for file in chosen)])
        rows.append([name, ran.time])
    table("Testing Python subjects, a third of them faulty", ["subjects", "s"], rows)
