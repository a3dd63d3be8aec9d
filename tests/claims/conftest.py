import json

import pytest

from exactperc.claims.proving import prove


@pytest.fixture
def written(tmp_path):
    """A claim file with this text."""

    def write(text, name="claims.toml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def decide(written):
    """The judgement on one claim in the simplest form."""

    def run(show, assume=(), vectors="", scalars="", seconds=10):
        keys = dict(vectors=vectors.split(), scalars=scalars.split(), assume=assume, show=show)
        lines = (f"{key} = {json.dumps(value)}" for key, value in keys.items())
        return prove(written("\n".join(["[[claim]]", *lines])), seconds=seconds)[0]

    return run
