"""The trusted core: the only code that accepts an answer. Standard library only, no `assert`."""
