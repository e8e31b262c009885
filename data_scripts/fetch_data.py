"""Download the data sets: ``python data_scripts/fetch_data.py [NAME]...``.

This is ``hogcourse data fetch``. The addresses and checksums are in
``hogcourse/datasets/catalogue.py``.
"""

import sys

from hogcourse.cli import main

if __name__ == "__main__":
    sys.argv[1:1] = ["data", "fetch"]
    main()
