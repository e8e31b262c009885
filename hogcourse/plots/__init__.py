"""Arrays to pictures: the single source for lessons, explorers and figures.

``raster`` and ``colours`` need NumPy alone. ``style``, ``panels`` and ``charts`` are the base of
every Matplotlib figure, so read them next. Each other module draws one subject.
"""
