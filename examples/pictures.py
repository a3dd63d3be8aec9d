"""Draw the manual's two pictures, onto axes of our own. Fisher's irises come with scikit-learn.

    python examples/pictures.py [FOLDER]
"""
import sys
from pathlib import Path

from matplotlib.figure import Figure
from sklearn.datasets import load_iris

import exactperc as ep
from exactperc.render.pictures import plot

folder, iris = Path(sys.argv[1] if sys.argv[1:] else "."), load_iris()
petals = ep.Dataset(
    iris.data[50:, 2:], iris.target_names[iris.target[50:]], columns=iris.feature_names[2:]
)
six = ep.Dataset([[0, 1], [1, 3], [2, 1], [3, 0], [4, 2], [2, -1]], [-1, -1, -1, 1, 1, 1])

figure = Figure(figsize=(11, 5.6), constrained_layout=True)
left, right = figure.subplots(1, 2, gridspec_kw={"width_ratios": [5, 4]})
plot(petals, ax=left)
plot(six, "moves", ax=right)
figure.savefig(folder / "hulls-and-moves.png", dpi=100, bbox_inches="tight")

figure = Figure(figsize=(10, 4), constrained_layout=True)
plot("example-2.1", "squeeze", ax=figure.subplots(1, 2))
figure.savefig(folder / "squeeze.png", dpi=100, bbox_inches="tight")
