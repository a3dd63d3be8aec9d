"""From mathematics in Unicode, such as ‖θₖ‖² ≤ 2/9, to the same in LaTeX's math mode."""
import re
from unicodedata import normalize

from .blocks import Math, printable

GREEK = (
    "αalpha βbeta γgamma δdelta εvarepsilon ζzeta ηeta θtheta κkappa λlambda μmu νnu ξxi πpi ρrho"
    " σsigma τtau φvarphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΦPhi ΩOmega"
)
SIGNS = (
    "≤le ≥ge ≠ne ≈approx ≡equiv ·cdot ×times ±pm ‖Vert Σsum ∑sum √surd ∞infty ∈in ∩cap ∪cup …dots"
    " ∅emptyset →to ←leftarrow ↦mapsto ⇒Rightarrow ⇔Leftrightarrow ∀forall ∃exists ¬neg ∧wedge"
    " ∨vee ∇nabla ⟨langle ⟩rangle ⊥perp"
)
SYMBOLS = {entry[0]: f"\\{entry[1:]} " for entry in f"{GREEK} {SIGNS}".split()}
SYMBOLS.update({"−": "-", "′": "'"})
RESERVED = {"\\": r"\backslash ", "^": r"\wedge ", "~": r"\sim ", "|": r"\vert "}
RESERVED.update({c: "\\" + c for c in "#$%&_{}"})
LOWERED, RAISED = "[₀-₉₊₋ᵢⱼₖₙ]+", "[⁰¹²³⁴-⁹⁺⁻ⁿᵀ]+"
TOKEN = re.compile(
    rf"(?P<lowered>{LOWERED})|(?P<raised>{RAISED})|√(?P<root>[0-9]+|[a-z])"
    r"|(?P<top>[0-9]{1,20})/(?P<bottom>[0-9]{1,20})(?![0-9.²])|(?P<norm>‖[^‖]+‖)"
    r"|(?P<digits>[0-9.]+)(?:e\+?(?P<power>-?[0-9]+))?|(?P<word>[A-Za-z]{3,})|."
)


def token(match: re.Match[str]) -> str:
    if script := match["lowered"] or match["raised"]:
        return ("_{%s}" if match["lowered"] else "^{%s}") % formula(normalize("NFKC", script))
    if match["root"]:
        return rf"\sqrt{{{match['root']}}}"
    if match["top"]:
        return rf"\tfrac{{{match['top']}}}{{{match['bottom']}}}"
    if match["norm"]:
        return rf"\lVert {formula(match['norm'][1:-1])}\rVert "
    if match["power"]:
        return rf"{match['digits']}\times 10^{{{match['power']}}}"
    if match["word"]:
        return rf"\operatorname{{{match['word']}}}"
    found = SYMBOLS.get(match[0]) or RESERVED.get(match[0]) or match[0]
    return found if found.isascii() else rf"\text{{{found}}}"


def formula(text: str) -> str:
    bare = re.sub(
        r"\(([0-9]{1,20}/[0-9]{1,20})\)(?=[a-z])", r"\1", text
    )  # (1/2)x needs no brackets
    return re.sub(" +", " ", TOKEN.sub(token, bare)).strip()


def latex_of(math: Math) -> str:
    return (math.latex or formula(printable(math.text))).strip() or "{}"
