"""Certificates as Coq theorems over the rationals, each proved from our numbers by computation."""
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any, Iterable, Iterator, Sequence

from ..checker.certificates import Certificate, Conflict, OptimalMargin, Separator
from ..checker.hulls import ClosestPair, Intersection
from ..checker.numbers import Vector, text
from ..checker.rows import Rows
from .hulls import class_weights

# For which labels a score of 0 is no mistake.
TIES = {"mistake": "(fun _ => false)", "positive": "(fun label => label)", "negative": "negb"}
LIST_LENGTH = 500  # Coq's parser runs out of stack on a long list


def integer(number: int) -> str:
    """Coq reads long numbers far faster in hexadecimal."""
    return text(number) if abs(number) < 10**40 else f"{number:#x}"


def rational(top: int, bottom: int) -> str:
    return (
        integer(top)
        if bottom == 1 and abs(top) < 10**40
        else f"{integer(top)} # {integer(bottom)}"
    )


def listed(entries: Iterable[str], gap: str = " ") -> str:
    items = list(entries)
    parts = (items[start : start + LIST_LENGTH] for start in range(0, len(items) or 1, LIST_LENGTH))
    return " ++ ".join(f"[{f';{gap}'.join(part)}]" for part in parts)


def shared(entries: Sequence[Fraction]) -> list[str]:
    """Rationals over one denominator, which `plus` keeps."""
    integers, denominator = Vector.of(entries)
    return [rational(entry, denominator) for entry in integers]


def vector(entries: Sequence[Fraction]) -> str:
    return listed(shared(entries))


def weights(by_row: dict[int, Fraction]) -> str:
    return listed(f"({n}%N, {m})" for n, m in zip(by_row, shared([*by_row.values()])))


def convex(data: Rows, by_row: dict[int, Fraction], label: int) -> str:
    return weights(class_weights(data, by_row, label))


def define(name: str, kind: str, value: str) -> str:
    gap = "\n  " if "\n" in value else " "
    return f"Definition {name} : {kind} :={gap}{value}."


def constant(name: str, value: Fraction) -> str:
    return define(name, "Q", rational(*value.as_integer_ratio()))


def theorem(name: str, statement: str, lemma: str = "") -> str:
    proof = f"apply ({lemma}). calculate." if lemma else "calculate."
    return f"\nTheorem {name} :\n  {statement}.\nProof. {proof} Qed."


def all_true(name: str, *conditions: str) -> str:
    return theorem(name, "\n  && ".join(conditions) + " = true")


def in_hulls(p: str, a: str, q: str, b: str) -> list[str]:
    """The points p and q are the convex combinations a of the positives and b of the negatives."""
    sides = ("true", p, a), ("false", q, b)
    return [f"convex data {label} {ms} && same {x} (mix x data {ms})" for label, x, ms in sides]


def separable(plane: Separator) -> Iterator[str]:
    yield define("theta", "vector", vector([plane.b, *plane.w]))
    yield theorem("separable", f"separates {TIES[plane.tie]} 1 data theta")


def inseparable(conflict: Conflict) -> Iterator[str]:
    yield define("multipliers", "weights", weights(conflict.weights))
    statement = f"forall theta, ~ separates {TIES[conflict.tie]} {int(conflict.bias)} data theta"
    yield theorem("inseparable", statement, "farkas _ _ _ multipliers")
    if conflict.point is not None:
        yield "\n" + define("point", "vector", vector(conflict.point))
        for name, label in ("above", 1), ("below", -1):
            yield define(name, "weights", convex(conflict.data, conflict.weights, label))
        yield all_true("common_point", *in_hulls("point", "above", "point", "below"))


def margin(best: OptimalMargin) -> Iterator[str]:
    bias = int(best.bias)
    yield define("u", "vector", vector([best.b, *best.w]))
    yield define("multipliers", "weights", weights(best.multipliers))
    yield from (constant(n, getattr(best, n)) for n in ("gamma_squared", "radius_squared", "bound"))
    yield define("length_of", "row -> Q", f"fun r => dot (z {bias} r) (z {bias} r)")
    statement = f"forall v, clears {bias} data v = true -> dot u u <= dot v v"
    yield all_true("attained", f"clears {bias} data u", "Qeq_bool (gamma_squared * dot u u) 1")
    yield theorem("optimal", statement, "shortest _ _ _ multipliers")
    yield all_true(
        "radius_and_bound",
        "forallb (fun r => Qle_bool (length_of r) radius_squared) data",
        "existsb (fun r => Qeq_bool (length_of r) radius_squared) data",
        "Qeq_bool (bound * gamma_squared) radius_squared",
    )


def novikoff(best: OptimalMargin) -> Iterator[str]:
    yield "(* This is about the margin. The run itself is not replayed here. *)"
    yield from margin(best)


def closest_pair(pair: ClosestPair) -> Iterator[str]:
    yield from (define(name, "vector", vector(getattr(pair, name))) for name in "pqw")
    yield from (constant(name, getattr(pair, name)) for name in ("b", "distance_squared"))
    for name, label in ("above", 1), ("below", -1):
        yield define(name, "weights", convex(pair.data, pair.weights, label))
    yield all_true(
        "attained",
        *in_hulls("p", "above", "q", "below"),
        "same w (sub p q) && Qeq_bool distance_squared (dot w w) && less 0 distance_squared",
        "Qeq_bool (2 * b) (dot q q - dot p p)",
    )
    yield theorem(
        "closest",
        "forall a b, convex data true a = true -> convex data false b = true ->\n"
        "  let gap := sub (mix x data a) (mix x data b) in dot w w <= dot gap gap",
        "no_closer _ _ (dot w p) (- dot w q)",
    )


def intersection(whole: Intersection) -> Iterator[str]:
    yield "(* That no vertex is missing, the dimension and the volume are not tested here. *)"
    triples = (
        f"({vector(vertex)}, {convex(whole.data, ms, 1)}, {convex(whole.data, ms, -1)})"
        for vertex, ms in zip(whole.vertices, whole.weights)
    )
    yield define("vertices", "list (vector * weights * weights)", listed(triples, "\n  "))
    labelled = ("true", whole.positive_sides), ("false", whole.negative_sides)
    sides = (
        f"({label}, {vector(w)}, {vector([b])[1:-1]})" for label, own in labelled for *w, b in own
    )
    yield define("sides", "list (bool * vector * Q)", listed(sides, "\n  "))
    both = "\n    && ".join(in_hulls("v", "a", "v", "b"))
    yield all_true("in_both_hulls", f"forallb (fun '(v, a, b) => {both}) vertices")
    yield all_true("valid_sides", "forallb (fun '(label, w, b) => holds data label w (- b)) sides")


KINDS: dict[str, Any] = {
    "separable": separable,
    "inseparable": inseparable,
    "margin": margin,
    "novikoff": novikoff,
    "closest-pair": closest_pair,
    "intersection": intersection,
}


def named_rows_only(conflict: Conflict) -> Conflict:
    """What separates the data separates any part of it, and Coq is slow to read the rest."""
    cells = [cell for number in conflict.weights for cell in conflict.data[number - 1]]
    renumbered = dict(enumerate(conflict.weights.values(), start=1))
    return replace(conflict, data=Rows(cells, conflict.data.width), weights=renumbered)


def script(certificate: Certificate) -> str:
    def row(cells: Sequence[int]) -> str:
        label = 1 if cells[-1] > 0 else -1
        point = listed(rational(label * entry, abs(cells[-1])) for entry in cells[:-1])
        return f"({point}, {str(label > 0).lower()})"

    prelude = Path(__file__).with_name("prelude.v").read_text(encoding="ascii")
    if isinstance(certificate, Conflict) and len(certificate.data) > len(certificate.weights):
        prelude += f"\n(* The rows {', '.join(map(str, certificate.weights))} of the data. *)"
        certificate = named_rows_only(certificate)
    data = define("data", "list row", listed(map(row, certificate.data), "\n   "))
    return "\n".join([prelude, data, "", *KINDS[certificate.kind](certificate)])
