"""Count the threshold functions of n variables, each verdict certified. Four take a few minutes.

    python examples/threshold_functions.py [N]
"""
import sys
from itertools import product

import exactperc as ep
from exactperc.data.boolean import boolean

PUBLISHED = {1: 4, 2: 14, 3: 104, 4: 1882}  # OEIS A000609

for variables in range(1, int(sys.argv[1] if sys.argv[1:] else 4) + 1):
    tables = product((0, 1), repeat=2**variables)
    count = sum(ep.separate(boolean(table), method="nearest").separable for table in tables)
    print(f"n = {variables}: {count:,} of {2**2**variables:,} functions", flush=True)
    if count != PUBLISHED[variables]:
        sys.exit(f"the published count is {PUBLISHED[variables]:,}")
