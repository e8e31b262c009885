"""``python -m hogcourse`` is the ``hogcourse`` command."""

import sys

if __name__ == "__main__":
    if not sys.flags.safe_path:
        # Python puts the current folder first, where a learner's random.py would hide its own.
        sys.path.append(sys.path.pop(0))

    from .cli import main

    main()
