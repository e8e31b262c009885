"""The explorers' machinery. Its public names are offered by ``hogcourse.explorers``.

Read ``inputs`` (controls), ``marks`` and ``view`` (what is shown) and ``gestures``, which
``description`` ties together. ``protocol`` carries a view to the front end in ``static``, through
``notebook`` or the site, and ``still`` draws it as a figure. The rest are parts that lessons share.
"""
