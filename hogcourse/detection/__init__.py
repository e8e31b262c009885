"""Training, scanning, suppression and scoring for a sliding-window detector.

Read ``boxes``, ``template``, ``training``, ``scanning``, ``suppression`` and ``scoring``, which are
the classic detector; ``detector`` joins them. The shipped one adds ``network``, ``frames`` and
``cascade``. ``experiments``, ``audit`` and ``ablation`` serve the lessons. ``objects`` is a second
detector, which learns from photos with boxes.
"""
