"""The designed inputs. They are small multiples of powers of two, unless rounding is the point."""
from fractions import Fraction
from typing import Any, NamedTuple

from .cases import Case

HUGE = 2**26  # so large that one update outweighs any start, even at a rate of 10⁻⁶
MARK = Fraction(1, 64)


class Probe(NamedTuple):
    name: str
    note: str
    case: Case


def case_of(points: list[Any], signs: str, epochs: int = 30) -> Case:
    X = [x if isinstance(x, list) else [x] for x in points]
    return Case.of(X, [1 if sign == "+" else -1 for sign in signs], epochs)


def mirror(features: int = 2, column: int = 0, size: Fraction | int = HUGE) -> Case:
    """Two opposite points. One update settles both, and a start may already do so."""
    x = [size * (j == column) for j in range(features)]
    return case_of([x, [-entry for entry in x]], "+-")


def pair(size: Fraction | int = HUGE) -> Case:
    """Two points at right angles. From zero, every order updates once on each."""
    return case_of([[size, 0], [0, size]], "+-")


def near_and_far(epochs: int) -> Case:
    """Two points on one ray, with opposite labels."""
    return case_of([2**34, 2**16], "+-", epochs).marked(Fraction(2**16))


def simplex(count: int) -> Case:
    """Rows whose z's all point away from each other, so that each is wrong when its turn comes."""
    signs = ("-+" * count)[:count]
    rows = [[4 * (count + 1) * (i == j) - 4 for j in range(count)] for i in range(count)]
    points = [x if sign == "+" else [-entry for entry in x] for x, sign in zip(rows, signs)]
    return case_of(points, signs, 1).marked(Fraction(16 * count))


def is_slow(case: Case) -> bool:
    """Whether it is the two slow points, at any scale."""
    return len(case.y) == 2 and case.X[0][0] * SLOW_POINTS[1] == case.X[1][0] * SLOW_POINTS[0] != 0


FOUR_ROWS = case_of([[-2, -2], [-1, 3], [-2, 2], [-3, 2]], "+++-")
SLOW_POINTS = [Fraction(389, 64), Fraction(451, 64)]  # some hundreds of updates, and no tie
SLOW = case_of(SLOW_POINTS, "-+", 400).marked(MARK)
SLOW_CUT = case_of(SLOW_POINTS, "-+", 5).marked(MARK)
SIMPLEXES = simplex(5), simplex(6)
SHORT = [  # cyclic, restart, stay and shuffled orders all end differently, within a few epochs
    case_of([[2, -4], [1, -1], [5, -4], [-1, -3], [-3, 4]], "-++-+"),
    case_of([[5, -5, -3], [-1, 2, 2], [4, 2, -4], [1, -5, 1], [1, -3, 0]], "+++--"),
    case_of([[3, -2], [3, 3], [5, 2], [1, 4], [1, 1], [-5, 5]], "-+-+++"),
    case_of([[-2, 0, -1], [-3, 0, -2], [5, -1, 3], [0, 3, -4], [5, -2, 2], [-5, -3, 1]], "+++++-"),
    case_of([[-1, 3], [5, -1], [-4, 0], [5, 5], [1, 1]], "-++-+"),
    case_of([[2, -4, -3], [0, -5, -5], [1, -3, -2], [0, -2, 1], [-5, 2, -4]], "+-++-"),
    case_of([[3, 0], [2, 0], [2, 1], [5, -2], [-5, -3], [4, 4]], "--+--+"),
    case_of([[3, -3, 1], [-3, -4, -5], [-3, 2, 0], [2, -3, 2], [-1, 0, 0], [4, -3, -2]], "+--++-"),
]
LARGER = [case.scaled(16) for case in SHORT]  # the same, where the start is not zero
HUGE_SIMPLEXES = [case.scaled(HUGE) for case in SIMPLEXES]
POCKETS = [
    case_of([[3, -1], [4, 3], [-2, -1], [1, 6], [-5, 1], [4, -7], [1, -6]], "-+-+++-", 6),
    case_of([[5, -5], [-5, 6], [6, -2], [-3, -6], [4, 1], [6, 7], [2, -3]], "++++-++", 6),
]
EXAMPLE = [[3, 3], [4, 3], [1, 1]]
AND = [[0, 0], [0, 1], [1, 0], [1, 1]]
ON_ONES = [[1, -1], [-1, 0], [2, 2]]

PROBES = [
    Probe("positive-first", "A tie on a positive row.", case_of([[1, 1], [-1, -1]], "+-")),
    Probe("negative-first", "A tie on a negative row.", case_of([[1, 2], [-1, -1]], "-+")),
    Probe("in-turn", "Each row sees the update before it.", case_of([1, 2, -1], "++-", 1)),
    *(
        Probe(f"order-{number}", "The order of the visits.", case)
        for number, case in enumerate(SHORT, start=1)
    ),
    Probe("bias", "A plane that cannot pass through the origin.", case_of([1, 2], "-+")),
    Probe("example-2.1", "The book's example; most slips separate it.", case_of(EXAMPLE, "++-")),
    Probe("two-epochs", "A limit that cuts the run short.", case_of(EXAMPLE, "++-", 2)),
    Probe("ones-1", "A tie from the start (1, 1; 0).", case_of(ON_ONES, "+-+")),
    Probe("ones-2", "The same tie on a negative row.", case_of(ON_ONES, "--+")),
    Probe("ones-3", "A tie from the start (1, 1; 1).", case_of([[-1, 0], [-3, -3]], "+-")),
    Probe("ones-4", "The same tie on a negative row.", case_of([[-1, 0], [2, 2]], "-+")),
    Probe("on-the-line", "A clean pass with a score of 0.", case_of([1, -1, -3], "++-")),
    Probe("on-the-line-2", "The same, for a negative row.", case_of([1, -1, -3], "--+")),
    Probe("and", "Many ties; a point at the origin.", case_of(AND, "---+")),
    Probe("four-rows", "Tells the usual conventions apart by final weights alone.", FOUR_ROWS),
    Probe("plateau", "The loss stalls long before the end.", case_of([3, 4], "-+", 100)),
    Probe("slow-cut", "A limit in a long run.", SLOW_CUT),
    Probe("slow", "Hundreds of updates: a hidden limit, or an early stop.", SLOW),
    Probe("xor", "Inseparable: only the limit ends the run.", case_of(AND, "-++-", 3)),
    Probe("pocket-1", "Inseparable, and the last weights are not the best.", POCKETS[0]),
    Probe("pocket-2", "The same, for other orders and tie rules.", POCKETS[1]),
    Probe("float-tie-1", "Correct float code may split at visit 4.", case_of([2.4, 5], "+-")),
    Probe(
        "float-tie-2",
        "Correct float code may split at visit 2.",
        case_of([[0.4, 0.8], [-0.9, -0.8]], "+-"),
    ),
]
