"""`python -m exactperc` is the `exactperc` command."""
from .cli import main

if __name__ == "__main__":
    main()
