"""A detector for any object, learned from photos with boxes.

To follow a search, read ``features``, ``stages`` and ``search``, with ``geometry`` and ``sizes`` at
hand. To follow training, read ``mining``, ``learning``, ``fitting`` and ``training``.
``assessment`` scores the result, and ``detector`` is the class that you call.
"""
