from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

import exactperc as ep
from exactperc.render.pictures import plot

AWKWARD = {
    "huge": ([["1e400", "2e400"], ["-1e400", 0], [0, "-3e400"]], [1, -1, -1]),
    "tiny": ([["1e-400", 0], [0, "1e-400"], ["2e-400", "2e-400"]], [1, -1, 1]),
    "far off": ([[10**30 + 1, 5], [10**30 + 2, 7], [10**30, 9]], [1, -1, 1]),
    "lopsided": ([["1e400", "1e-400"], [0, 0], [1, "-1e-400"]], [1, -1, 1]),
    "one point": ([[0, 0]], [-1]),
    "one feature": ([1, 2, "1e400"], [1, -1, -1]),
    "many features": ([[1, 2, 3], ["1e400", 0, 1], [0, 0, 0]], [1, -1, 1]),
}


def drawn(ax, label):
    (line,) = (line for line in ax.lines if line.get_label().startswith(label))
    return line.get_xydata()


def test_the_closest_pair_and_bisector_go_on_the_callers_axes():
    ax = Figure().add_subplot()
    assert plot("example-2.1", ax=ax) is ax.figure
    assert drawn(ax, "closest pair").tolist() == [[3, 3], [1, 1]]
    assert drawn(ax, "bisector").sum(axis=1) == pytest.approx([4, 4])


def test_the_intersection_is_drawn():
    assert drawn(plot("xor").axes[0], "common point").tolist() == [[0.5, 0.5]]
    star = ep.Dataset([(0, 1), (6, 1), (3, 4), (0, 3), (6, 3), (3, 0)], [1, 1, 1, -1, -1, -1])
    outline = plot(star).axes[0].patches[-1].get_xy()[:-1].tolist()
    assert outline == [[1, 2], [2, 1], [4, 1], [5, 2], [4, 3], [2, 3]]


def test_many_features_show_the_certified_scores():
    ax = plot("majority:3:pm1").axes[0]
    assert sorted(drawn(ax, "y = +1")[:, 0]) == [1, 1, 1, 3]
    assert len(drawn(plot("parity:3").axes[0], "rows in conflict")) == len(
        ep.separate("parity:3").weights
    )


def test_each_update_has_a_panel_and_a_long_run_keeps_its_ends():
    titles = [ax.get_title() for ax in plot(ep.run("example-2.1")).axes]
    assert len(titles) == 7 and titles[-1] == "Update 7 (row 3)\nw = (1, 1), b = -3"
    axes = Figure().subplots(1, 3)
    plot("example-2.1", "updates", ax=axes)
    assert [ax.get_title().split()[1] for ax in axes] == ["1", "3", "7"]


def test_the_moves_turn_about_the_exact_pivot():
    ax = plot("example-2.1", "moves", picks=[2, 3, 3, 3], update=2).axes[0]
    assert drawn(ax, "pivot").tolist() == [[-1, 1]]
    assert drawn(ax, "after move 1") @ [3, 2] == pytest.approx([-1, -1])
    assert "no line" in plot("example-2.1", "moves", update=4).axes[0].get_title()


@pytest.mark.parametrize("rule", [{}, {"start": "5,-6,1", "rate": "1/2"}, {"form": "batch"}])
def test_the_squeeze_is_in_order(rule):
    lines = plot("example-2.1", "squeeze", **rule).axes[0].lines
    terms = np.array([line.get_ydata() for line in lines])
    assert len(terms) == 4 and (np.diff(terms, axis=0) <= 1e-9).all()
    assert rule or terms[:, -1] ** 2 == pytest.approx([7 * 26, 11, 49 * 2 / 9, 49 * 2 / 9])


def test_the_losses_at_zero():
    ax = plot(kind="losses").axes[0]
    at_zero = [drawn(ax, name)[100, 1] for name in ("perceptron", "hinge", "logistic")]
    assert at_zero == pytest.approx([0, 1, np.log(2)]) and len(drawn(ax, "0-1"))


@pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data_stays_in_view(name):
    data = ep.Dataset(*AWKWARD[name])
    for kind in ["hulls", "updates", "squeeze"] + ["moves"] * (data.features == 2):
        figure = plot(data, kind, **({} if kind == "hulls" else {"max_updates": 2}))
        assert figure.encoded("png", 30).startswith(b"\x89PNG")
        (left, right), marks = figure.axes[0].get_xlim(), figure.axes[0].lines[0].get_xdata()
        assert left < min(marks) <= max(marks) < right


def test_users_text_stays_text(tmp_path):
    data = ep.Dataset([[0, 1], [1, 0]], ["<b>", r"$\bad$"], columns=["$x_1$", "50%"])
    plot(data, save=tmp_path / "a.svg")
    shown = set(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
    assert {"$x_1$", "50%", "y = +1: <b>", r"y = −1: $\bad$"} <= shown


def test_the_command_writes_each_format_and_loses_nothing(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert [cli("plot", "xor", "--json").json["files"] for _ in "12"] == [
        ["hulls.png"],
        ["hulls-2.png"],
    ]
    assert cli("plot", "--kind", "losses", "-o", "a.pdf").status == 0
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
    assert cli("plot", "xor", "-o", "a.gif").status == 0
    with Image.open("a.gif") as animation:
        assert animation.n_frames == 4


@pytest.mark.parametrize(
    "arguments",
    [
        "",
        "xor -o a.txt",
        "xor --kind squeeze",
        "xor --kind moves -o a.gif",
        "xor --kind moves --update 99",
        "xor --kind updates --degree 2",
        "xor --rate 2",
        "parity:3 --kind moves",
    ],
)
def test_impossible_pictures_are_refused(cli, tmp_path, monkeypatch, arguments):
    monkeypatch.chdir(tmp_path)
    assert cli("plot", *arguments.split()).status == 2 and not list(tmp_path.iterdir())
