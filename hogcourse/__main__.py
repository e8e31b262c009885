"""``python -m hogcourse`` is the ``hogcourse`` command."""

from .cli import main

if __name__ == "__main__":
    main()
