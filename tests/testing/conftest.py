import pytest


@pytest.fixture
def file(tmp_path):
    """Write a file in a temporary folder, and give its path as text."""

    def write(name, content):
        (tmp_path / name).write_text(content)
        return str(tmp_path / name)

    return write
