import click

from ..output import ANSWERED, FAILED, UNDECIDED, json_option, show


@click.command("prove")
@click.argument("subjects", nargs=-1, metavar="[ID or FILE]...")
@click.option("--proofs", is_flag=True, help="Show every proof in full, as for an ID.")
@click.option(
    "--seconds",
    type=click.FloatRange(0, min_open=True),
    default=10.0,
    help="How long to search for each claim. Default: 10.",
)
@click.option("-o", "--output", metavar="FILE", help="Save the claims with the proofs found.")
@json_option
def command(
    subjects: tuple[str, ...], proofs: bool, seconds: float, output: str | None, as_json: bool
) -> int:
    """Check the catalogue of claims, or your own.

    With no argument, replay the whole catalogue. An ID shows one of its proofs step by step. A FILE
    holds your own claims, in TOML.

    Exit status: 0 if every claim has the verdict expected of it, 1 if one has another, and 3 if one
    of yours is left undecided.
    """
    from ...claims.proving import prove

    results = prove(*subjects, seconds=seconds)
    by_id = bool(subjects) and all(result.in_catalogue for result in results)
    show(results, as_json, output, proofs=proofs or by_id)
    if any(result.failed for result in results):
        return FAILED
    return ANSWERED if results.as_expected else UNDECIDED
