"""Numbers in sentences."""


def counted(count: int, noun: str, plural: str = "") -> str:
    """A count with its noun, which takes an "s" unless another `plural` is given.

    Examples
    --------
    >>> counted(1, "face"), counted(1200, "face"), counted(0, "box", "boxes")
    ('1 face', '1,200 faces', '0 boxes')
    """
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {plural or noun + 's'}"
