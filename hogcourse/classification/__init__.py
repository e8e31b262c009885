"""Features, recipes and honest evaluation for naming whole pictures.

Start with ``recipes``, which joins ``transformers`` to classifiers. ``protocol`` and ``evaluation``
test them, and give ``results``. For the best recipe, read ``vocabulary``, ``encoders``, ``ridge``
and ``novelty``. ``training``, ``models`` and ``reporting`` are behind ``hogcourse train``.
"""
